//! What a program can learn of the system: its arguments, its environment and files.

#[il("call string[] [System.Runtime]System.Environment::GetCommandLineArgs()")]
fn host_arguments() -> Buffer<HostString>;

#[il("call string [System.Runtime]System.Environment::GetEnvironmentVariable(string)")]
fn host_variable(name: HostString) -> HostString;

#[il("ldnull; ceq")]
fn is_absent(text: HostString) -> bool;

/// Reads the file into `bytes`, or writes them to it. Gives Linux's number for any error.
#[il("call int32 'transfer_file'(string, uint8[]&, bool)")]
fn transfer_file(path: HostString, bytes: &mut Buffer<u8>, writes: bool) -> i32;

fn from_host(text: HostString) -> String {
    let mut encoded = String::new();
    encoded.push_host(text);
    encoded
}

fn env_args() -> IntoIter<String> {
    let arguments = host_arguments();
    (0..arguments.size()).map(|index| from_host(arguments.read(index))).gathered()
}

#[derive(Clone, Debug, PartialEq)]
enum VarError {
    NotPresent,
}

impl Display for VarError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_str("environment variable not found")
    }
}

fn env_var<S: AsRef<str>>(name: S) -> Result<String, VarError> {
    let value = host_variable(AsRef::<str>::as_ref(&name).to_host());
    if is_absent(value) { Err(VarError::NotPresent) } else { Ok(from_host(value)) }
}

fn fs_read<P: AsRef<str>>(path: P) -> io_Result<Vec<u8>> {
    let mut items = no_buffer();
    match transfer_file(AsRef::<str>::as_ref(&path).to_host(), &mut items, false) {
        0 => Ok(Vec { items, length: items.size(), capacity: items.size() }),
        code => Err(system_error(code)),
    }
}

fn fs_read_to_string<P: AsRef<str>>(path: P) -> io_Result<String> {
    let mut text = String::new();
    append_text(&mut text, &fs_read(path)?)?;
    Ok(text)
}

fn fs_write<P: AsRef<str>, C: AsRef<[u8]>>(path: P, contents: C) -> io_Result<()> {
    let mut bytes = AsRef::<[u8]>::as_ref(&contents).to_vec().items;
    match transfer_file(AsRef::<str>::as_ref(&path).to_host(), &mut bytes, true) {
        0 => Ok(()),
        code => Err(system_error(code)),
    }
}

fn append_text(text: &mut String, bytes: &[u8]) -> io_Result<usize> {
    let cause = IoCause::Message("stream did not contain valid UTF-8");
    text.push_str(str::from_utf8(bytes).or(Err(io_Error { kind: ErrorKind::InvalidData, cause }))?);
    Ok(bytes.len())
}

/// One that is open for reading. It has what is yet to be read.
struct File(&[u8]);

impl File {
    fn open<P: AsRef<str>>(path: P) -> io_Result<File> {
        Ok(File(&fs_read(path)?))
    }
}

impl Debug for File {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_str("File { .. }")
    }
}

impl Read for File {}

impl BufRead for File {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize> {
        self.0.read_line(line)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct ExitCode(u8);

impl ExitCode {
    const SUCCESS: ExitCode = ExitCode(0);
    const FAILURE: ExitCode = ExitCode(1);
}

impl From<u8> for ExitCode {
    fn from(code: u8) -> ExitCode {
        ExitCode(code)
    }
}

impl Termination for ExitCode {
    fn report(self) {
        exit(self.0 as i32);
    }
}
