use std::process::ExitCode;

fn main() -> ExitCode {
    contact_lens::run(std::env::args_os())
}
