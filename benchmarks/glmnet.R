# Time cv.glmnet's ridge on a table of columns [fold, y, X]. Prints the seconds, then the errors.
suppressMessages(library(glmnet))
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
table <- matrix(readBin(args[1], "double", n * (as.integer(args[3]) + 2)), nrow = n)
y <- table[, 2]
X <- table[, -(1:2)]
# glmnet divides the squared error by the training rows, and scales y to unit variance.
lambda <- exp(19:-10) * sqrt(mean((y - mean(y))^2)) / (0.9 * n)
fit <- function() cv.glmnet(X, y, alpha = 0, lambda = lambda, foldid = table[, 1])
cv <- fit()
cat(median(replicate(3, system.time(fit())[["elapsed"]])), cv$cvm)
