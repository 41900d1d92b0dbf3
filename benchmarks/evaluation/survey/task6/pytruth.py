import pandas as pd

w2 = pd.read_csv("data/input/wave2.tab", sep="\t")
kilograms = w2.weight.where(w2.weight > 0) * w2.wtunit.map({1: 1, 2: 0.45359237})
bmi = kilograms / (w2.height.where(w2.height > 0) / 100) ** 2
classes = ["underweight", "normal", "overweight", "obese"]
out = w2[["pid"]].assign(bmi=bmi, bmi_class=pd.cut(bmi, [0, 18.5, 25, 30, 999], right=False, labels=classes))
out.to_csv("data/output/output.csv", index=False)
