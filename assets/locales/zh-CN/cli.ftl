cli-error = 错误：{ $message }
cli-warning = 警告：{ $message }
cli-cannot-print = 无法写出结果：{ $cause }
