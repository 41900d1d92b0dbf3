w1 <- read.delim("data/input/wave1.tab")
w2 <- read.delim("data/input/wave2.tab")
w3 <- read.delim("data/input/wave3.tab")
names(w3) <- tolower(names(w3))
rows <- do.call(rbind, lapply(list(w3, w2, w1), `[`, c("pid", "region")))
known <- rows[rows$region > 0, ]
pid <- unique(rows$pid)
out <- data.frame(pid = pid, region = c("North", "East", "South", "West")[known$region[match(pid, known$pid)]],
                  waves = as.vector(table(rows$pid)[pid]))
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
