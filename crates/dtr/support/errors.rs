//! The trait `Error`, and the errors of input and output.

trait Error: Debug + Display {
    fn source(&self) -> Option<&dyn Error> {
        None
    }
}

impl Error for &str {}
impl Error for String {}
impl Error for fmt_Error {}
impl Error for io_Error {}
impl Error for FromUtf8Error {}
impl Error for ParseBoolError {}
impl Error for ParseCharError {}
impl Error for ParseFloatError {}
impl Error for ParseIntError {}
impl Error for TryFromIntError {}
impl Error for TryFromSliceError {}
impl Error for Utf8Error {}
impl Error for VarError {}

impl<E> From<E> for Box<dyn Error> {
    fn from(error: E) -> Self {
        Box::new(error)
    }
}

type io_Result<T> = Result<T, io_Error>;

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum ErrorKind {
    NotFound,
    PermissionDenied,
    AlreadyExists,
    IsADirectory,
    InvalidInput,
    InvalidData,
    TimedOut,
    Interrupted,
    Unsupported,
    UnexpectedEof,
    Other,
}

struct io_Error {
    kind: ErrorKind,
    cause: IoCause,
}

enum IoCause {
    /// Linux's number for it, and its words.
    System(i32, &str),
    Message(&str),
    Custom(Box<dyn Error>),
}

impl io_Error {
    fn new<E>(kind: ErrorKind, error: E) -> io_Error {
        io_Error { kind, cause: IoCause::Custom(From::from(error)) }
    }

    fn other<E>(error: E) -> io_Error {
        io_Error::new(ErrorKind::Other, error)
    }

    fn kind(&self) -> ErrorKind {
        self.kind
    }
}

fn system_error(code: i32) -> io_Error {
    let (kind, message) = match code {
        2 => (ErrorKind::NotFound, "No such file or directory"),
        13 => (ErrorKind::PermissionDenied, "Permission denied"),
        21 => (ErrorKind::IsADirectory, "Is a directory"),
        _ => (ErrorKind::Other, "Input/output error"),
    };
    io_Error { kind, cause: IoCause::System(code, message) }
}

impl Display for io_Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        match &self.cause {
            IoCause::System(code, message) => write!(f, "{message} (os error {code})"),
            IoCause::Message(message) => f.pad(message),
            IoCause::Custom(error) => Display::fmt(error, f),
        }
    }
}

impl Debug for io_Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let kind = &self.kind;
        match &self.cause {
            IoCause::System(code, message) => f
                .debug_struct("Os")
                .field("code", code)
                .field("kind", kind)
                .field("message", message)
                .finish(),
            IoCause::Message(message) => {
                f.debug_struct("Error").field("kind", kind).field("message", message).finish()
            }
            IoCause::Custom(error) => {
                f.debug_struct("Custom").field("kind", kind).field("error", error).finish()
            }
        }
    }
}
