w1 <- read.delim("data/input/wave1.tab")
w2 <- read.delim("data/input/wave2.tab")
w3 <- read.delim("data/input/wave3.tab")
names(w3) <- tolower(names(w3))
annual <- function(rows, wave, periods) {
  data.frame(pid = rows$pid, wave = wave, annual_income = ifelse(rows$income >= 0, rows$income * periods, NA))
}
out <- rbind(annual(w1, 1, 52), annual(w2, 2, 12), annual(w3, 3, 1))
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
