import pandas as pd

w1 = pd.read_csv("data/input/wave1.tab", sep="\t")
w2 = pd.read_csv("data/input/wave2.tab", sep="\t")
w3 = pd.read_csv("data/input/wave3.tab", sep="\t")
waves = [(1, w1, 52), (2, w2, 12), (3, w3.rename(columns=str.lower), 1)]
out = pd.concat(
    rows[["pid"]].assign(wave=wave, annual_income=rows.income.where(rows.income >= 0) * periods)
    for wave, rows, periods in waves
)
out.to_csv("data/output/output.csv", index=False)
