w1 <- read.delim("data/input/wave1.tab")
levels <- c("degree", "degree", "school", "school", "school", "none")
out <- data.frame(pid = w1$pid, education = levels[match(w1$qual, 1:6)],
                  owner = c(1, 1, 0, 0)[match(w1$tenure, 1:4)])
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
