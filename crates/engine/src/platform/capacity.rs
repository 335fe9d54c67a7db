//! How much memory the process can take before the system kills it.

use std::path::Path;
use std::{fs, mem};

/// The bytes that a heap may have, leaving room for all else. A container's share is .NET's.
pub(crate) fn room_for_heap() -> Option<usize> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = group_limit(&groups, Path::new("/sys/fs/cgroup")).map(|bytes| bytes / 4 * 3);
    let machine = total_memory().map(|bytes| bytes / 8 * 7);
    container.into_iter().chain(machine).min()
}

/// With swap.
fn total_memory() -> Option<usize> {
    // SAFETY: zeros are a valid `sysinfo`, and the system writes only there.
    let (status, info) = unsafe {
        let mut info: libc::sysinfo = mem::zeroed();
        (libc::sysinfo(&mut info), info)
    };
    (status == 0).then(|| (info.totalram + info.totalswap) as usize * info.mem_unit as usize)
}

/// The least memory limit of the process's control groups, of either version, and those above them.
///
/// A container may have its own group mounted as the root, where the walk upward ends.
fn group_limit(groups: &str, mount: &Path) -> Option<usize> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_above_a_group_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("outer/memory.max", "2000\n"),
            ("outer/inner/memory.max", "max\n"),
            ("outer/small/memory.max", "1000\n"),
            ("memory/memory.limit_in_bytes", "3000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |groups| group_limit(groups, mount.path());
        assert_eq!(limit("0::/outer/inner\n"), Some(2000));
        assert_eq!(limit("0::/outer/small\n"), Some(1000));
        assert_eq!(limit("5:cpu,cpuacct:/outer\n4:memory:/docker/4f2a\n0::/\n"), Some(3000));
        assert_eq!(limit("0::/\n"), None);
    }
}
