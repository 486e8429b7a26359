//! How much memory there is to work with.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// What the process may have. Past that it would be ended, so no request can raise it.
static ALLOWED: LazyLock<Option<u64>> = LazyLock::new(|| {
    let mut limits = vec![System::new().ok().as_mut().and_then(cgroup)];
    // Threads and the allocator reserve address space that they never fill.
    #[cfg(unix)]
    for resource in [rustix::process::Resource::As, rustix::process::Resource::Data] {
        limits.push(rustix::process::getrlimit(resource).current.map(|bytes| bytes / 2));
    }
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min()
});

static FREE: LazyLock<Option<u64>> = LazyLock::new(|| {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    Some(System::new_with_specifics(ram).ok()?.available_memory()).filter(|&bytes| bytes > 0)
});

/// The most that work may hold. A quarter of what there is stays free, for what solvers do not
/// count and for other programs.
pub fn limit(requested: Option<u64>) -> u64 {
    let most = |bytes: Option<u64>| bytes.map_or(u64::MAX, |bytes| bytes / 4 * 3);
    requested.unwrap_or_else(|| most(*FREE)).min(most(*ALLOWED))
}

fn cgroup(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let limits = system.process(own)?.cgroup_limits()?;
    Some(limits.total_memory.saturating_sub(limits.rss))
}
