//! The options that narrow `dis` and `decompile` to a part of an assembly.

#[derive(clap::Args)]
pub(crate) struct PickArgs {
    /// Write only this type, such as `List` or `System.Collections.Generic.List`1`
    #[arg(long = "type", value_name = "NAME")]
    class: Option<String>,

    /// Write only the methods with this name, such as `Main` or `Program::Main`
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
}

impl PickArgs {
    /// The names of the type and of the method.
    pub(crate) fn names(&self) -> (Option<String>, Option<String>) {
        match self.method.as_deref().and_then(|name| name.split_once("::")) {
            Some((owner, method)) => (Some(owner.to_owned()), Some(method.to_owned())),
            None => (self.class.clone(), self.method.clone()),
        }
    }
}
