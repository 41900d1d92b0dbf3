w1 <- read.delim("data/input/wave1.tab")
clean <- function(x, codes) ifelse(x %in% codes, NA, x)
out <- data.frame(pid = w1$pid, income = clean(w1$income, c(-9, -8)), hours = clean(w1$hours, 98:99),
                  balance = clean(w1$balance, 999998:999999))
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
