//! The folder of everything that we keep for the user, and the logs of our own faults in it.

use std::{
    backtrace::Backtrace,
    env, fs,
    io::{self, Write},
    panic::{self, PanicHookInfo},
    path::{Path, PathBuf},
    process, thread,
    time::{SystemTime, UNIX_EPOCH},
};

pub fn folder() -> PathBuf {
    if let Some(chosen) = env::var_os("CONTACT_LENS_HOME") {
        return chosen.into();
    }
    dirs::data_local_dir()
        .unwrap_or_else(env::temp_dir)
        .join("contact-lens")
}

/// From now on a panic on any thread is written to a log, and `tell` is given that file. It gets none
/// if no log could be written, and the panic is then printed.
pub fn log_panics(tell: impl Fn(Option<&Path>) + Send + Sync + 'static) {
    let seconds = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs();
    let name = format!("fault-{seconds}-{}.log", process::id());
    panic::set_hook(Box::new(move |panic| {
        let report = report_of(panic);
        let places = [folder().join("logs"), env::temp_dir()].map(|place| place.join(&name));
        let log = places.iter().find(|log| append(log, &report).is_ok());
        if log.is_none() {
            let _ = write!(io::stderr(), "{report}");
        }
        tell(log.map(PathBuf::as_path));
    }));
}

fn report_of(panic: &PanicHookInfo) -> String {
    format!(
        "Contact Lens {} on {} {}\nArguments: {:?}\nThread: {}\n{panic}\n{}\n",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        Vec::from_iter(env::args_os().skip(1)),
        thread::current().name().unwrap_or("unnamed"),
        Backtrace::force_capture()
    )
}

fn append(log: &Path, report: &str) -> io::Result<()> {
    fs::create_dir_all(log.with_file_name(""))?;
    let mut file = fs::File::options().create(true).append(true).open(log)?;
    file.write_all(report.as_bytes())
}
