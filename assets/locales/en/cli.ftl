cli-error = error: { $message }
cli-warning = warning: { $message }
cli-cannot-print = the output could not be written: { $cause }
