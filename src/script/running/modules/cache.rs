//! The game's modules as they were last compiled. Each re-run and each scene of a project loads
//! the same ones, on whatever thread.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::transpile::Compiled;

/// One for each file's name, so that edits don't make it grow.
static LATEST: Mutex<BTreeMap<String, Arc<CachedModule>>> = Mutex::new(BTreeMap::new());

/// With the file's name, all that its JavaScript depends on.
#[derive(PartialEq)]
pub struct Inputs {
    pub source: String,
    /// The script's.
    pub number: usize,
    pub assigns_fields: bool,
    pub drops_bare_fields: bool,
}

pub struct CachedModule {
    inputs: Inputs,
    pub compiled: Arc<Compiled>,
    /// Set by the first run in which QuickJS takes the code.
    pub bytecode: OnceLock<Vec<u8>>,
}

pub fn find(file: &str, inputs: &Inputs) -> Option<Arc<CachedModule>> {
    let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let module = latest.get(file)?;
    if module.inputs != *inputs {
        return None;
    }
    Some(module.clone())
}

pub fn insert(file: &str, inputs: Inputs, compiled: Compiled) -> Arc<CachedModule> {
    let module = Arc::new(CachedModule {
        inputs,
        compiled: Arc::new(compiled),
        bytecode: OnceLock::new(),
    });
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.insert(file.to_owned(), module.clone());
    module
}
