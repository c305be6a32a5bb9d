# Rscript rpart.R FILE ROWS CLASSES CATEGORICAL SPLIT DEPTH SURROGATES FOLDS
# FILE holds doubles, column by column, the target last. Prints seconds, leaves and training error.
library(rpart)
given <- commandArgs(trailingOnly = TRUE)
number <- function(i) as.integer(given[i])
table <- as.data.frame(matrix(readBin(given[1], "double", file.size(given[1]) / 8), number(2)))
last <- ncol(table)
names(table)[last] <- "y"
for (i in c(last - seq_len(number(4)), if (number(3) > 0) last)) table[[i]] <- factor(table[[i]], exclude = NaN)
control <- rpart.control(
  minsplit = 2, minbucket = 1, cp = 0, maxcompete = 0,
  maxdepth = number(6), maxsurrogate = number(7), xval = number(8)
)
seconds <- system.time(
  fit <- if (number(3) > 0) rpart(y ~ ., table, parms = list(split = given[5]), control = control)
  else rpart(y ~ ., table, control = control)
)[["elapsed"]]
leaves <- fit$frame$var == "<leaf>"
cat(seconds, sum(leaves), sum(fit$frame$dev[leaves]) / nrow(table), "\n")
