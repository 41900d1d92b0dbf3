import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
codes = {"income": [-9, -8], "hours": [98, 99], "balance": [999998, 999999]}
out = w1[["pid"]].assign(**{name: w1[name].mask(w1[name].isin(each)) for name, each in codes.items()})
out.to_csv("data/output/output.csv", index=False)
