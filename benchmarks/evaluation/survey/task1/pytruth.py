import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
levels = {1: "degree", 2: "degree", 3: "school", 4: "school", 5: "school", 6: "none"}
out = w1[["pid"]].assign(education=w1.qual.map(levels), owner=w1.tenure.map({1: 1, 2: 1, 3: 0, 4: 0}))
out.to_csv("data/output/output.csv", index=False)
