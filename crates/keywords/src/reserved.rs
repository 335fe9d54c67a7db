//! The words that some assembler will not take as a name.
//!
//! Ours reserves almost none of them, but what `dis` writes should suit the others too.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::opcode;

/// Whether the word is a keyword or a mnemonic to Microsoft's assembler, Mono's or ours.
pub(crate) fn is_reserved(word: &str) -> bool {
    static WORDS: OnceLock<FxHashSet<&str>> = OnceLock::new();
    // Most names start with a capital, and no keyword does.
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && (WORDS.get_or_init(|| KEYWORDS.split(' ').collect()).contains(word)
            || opcode(word).is_some())
}

const KEYWORDS: &str = "\
    abstract aggressiveinlining aggressiveoptimization algorithm alignment amd64 ansi any arm \
    arm64 array as assembly assert async at auto autochar beforefieldinit bestfit blob \
    blob_object bool bstr byreflike bytearray byvalstr callconv callmostderived carray catch \
    cdecl cf char charmaperror cil class clsid codelabel compilercontrolled constraint currency \
    custom date decimal default demand deny disablejitoptimizer enablejittracking endmac enum \
    error explicit extended extends extern false famandassem family famorassem fastcall fault \
    field filetime filter final finally fixed flags float float32 float64 forwarder forwardref \
    fromunmanaged fullorigin handler hidebysig hresult idispatch iidparam il illegal implements \
    implicitcom implicitres import in ind inf inheritcheck init initonly instance int int16 \
    int32 int64 int8 interface internalcall is iunknown lasterr lcid legacy library linkcheck \
    literal lpstr lpstruct lptstr lpvoid lpwstr managed marshal mdtoken method modopt modreq nan \
    native nested newslot noappdomain noinlining nomachine nomangle nometadata noncasdemand \
    noncasinheritance noncaslinkdemand nooptimization noplatform noprocess notserialized null \
    nullref object objectref off ole on opt optil out permitonly pinned pinvokeimpl prefix1 \
    prefix2 prefix3 prefix4 prefix5 prefix6 prefix7 prefixref prejitdeny prejitgrant preservesig \
    private privatescope property public readonly record refany reqmin reqopt reqrefuse \
    reqsecobj request retainappdomain retargetable rtspecialname runtime safearray sealed \
    sequential serializable specialname static stdcall storage stored_object stream \
    streamed_object strict string struct synchronized syschar sysstring tbstr thiscall tls to \
    true type typedref uint uint16 uint32 uint64 uint8 unicode unmanaged unmanagedexp unsigned \
    unused userdefined value valuetype vararg variant vbbyrefstr vector virtual void wchar \
    winapi windowsruntime with x86";
