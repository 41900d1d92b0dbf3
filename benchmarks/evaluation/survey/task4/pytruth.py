import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
cigarettes = w1.cigs.where(w1.cigs >= 0).mask(w1.smoke.isin([1, 2]), 0)
why = w1.cigs.map({-9: "refused", -8: "unknown"}).mask(w1.smoke < 0, "not asked")
out = w1[["pid"]].assign(cigarettes=cigarettes, why_missing=why)
out.to_csv("data/output/output.csv", index=False)
