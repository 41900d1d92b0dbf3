w1 <- read.delim("data/input/wave1.tab")
w2 <- read.delim("data/input/wave2.tab")
both <- merge(w1, w2, by = "pid", suffixes = c("1", "2"))
levels <- c("never", "former", "current", "current")
out <- data.frame(pid = both$pid, smoking_w1 = levels[match(both$smoke1, 1:4)],
                  smoking_w2 = rev(levels)[match(both$smoke2, 1:4)])
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
