w1 <- read.delim("data/input/wave1.tab")
items <- w1[paste0("wb", 1:6)]
items[items < 0] <- NA
items[c("wb2", "wb5")] <- 6 - items[c("wb2", "wb5")]
answered <- rowSums(!is.na(items))
score <- ifelse(answered >= 5, 6 * rowSums(items, na.rm = TRUE) / answered, NA)
out <- data.frame(pid = w1$pid, wellbeing = score, low_wellbeing = as.integer(score < 15))
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
