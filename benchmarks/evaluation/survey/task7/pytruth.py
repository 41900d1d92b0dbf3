import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
w2 = pd.read_csv("data/input/wave2.tab", sep="\t")
w3 = pd.read_csv("data/input/wave3.tab", sep="\t")
rows = pd.concat([w1, w2, w3.rename(columns=str.lower)])
rows["region"] = rows.region.map({1: "North", 2: "East", 3: "South", 4: "West"})
out = rows.groupby("pid").agg(region=("region", "last"), waves=("pid", "size")).reset_index()
out.to_csv("data/output/output.csv", index=False)
