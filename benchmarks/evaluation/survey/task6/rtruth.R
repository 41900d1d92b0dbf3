w2 <- read.delim("data/input/wave2.tab")
kilograms <- ifelse(w2$weight > 0, w2$weight, NA) * c(1, 0.45359237)[w2$wtunit]
bmi <- kilograms / (ifelse(w2$height > 0, w2$height, NA) / 100)^2
classes <- c("underweight", "normal", "overweight", "obese")
out <- data.frame(pid = w2$pid, bmi = bmi,
                  bmi_class = cut(bmi, c(0, 18.5, 25, 30, Inf), classes, right = FALSE))
write.csv(out, "data/output/output.csv", row.names = FALSE, na = "")
