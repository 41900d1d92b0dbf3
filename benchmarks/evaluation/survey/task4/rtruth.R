w1 <- read.delim("data/input/wave1.tab")
out <- data.frame(
  pid = w1$pid,
  cigarettes = ifelse(w1$smoke %in% 1:2, 0, ifelse(w1$cigs >= 0, w1$cigs, NA)),
  why_missing = ifelse(w1$smoke < 0, "not asked", c("refused", "unknown")[match(w1$cigs, c(-9, -8))])
)
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
