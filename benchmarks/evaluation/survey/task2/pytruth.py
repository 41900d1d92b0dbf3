import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
w2 = pd.read_csv("data/input/wave2.tab", sep="\t")
both = w1.merge(w2, on="pid", suffixes=("1", "2"))
out = both[["pid"]].assign(
    smoking_w1=both.smoke1.map({1: "never", 2: "former", 3: "current", 4: "current"}),
    smoking_w2=both.smoke2.map({1: "current", 2: "current", 3: "former", 4: "never"}),
)
out.to_csv("data/output/output.csv", index=False)
