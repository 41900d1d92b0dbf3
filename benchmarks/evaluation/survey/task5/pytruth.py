import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
items = w1.filter(like="wb").where(lambda each: each > 0)
items[["wb2", "wb5"]] = 6 - items[["wb2", "wb5"]]
score = (6 * items.sum(axis=1) / items.count(axis=1)).where(items.count(axis=1) >= 5)
out = w1[["pid"]].assign(wellbeing=score, low_wellbeing=(score < 15).astype(int).where(score.notna()))
out.to_csv("data/output/output.csv", index=False)
