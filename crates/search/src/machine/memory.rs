//! The memory that is free both on the machine and in each Linux cgroup that holds this process.
//!
//! `sysinfo` reads cgroups too, but counts their page cache as used, so a container that has read
//! a large file would seem full.

use std::fs::read_to_string;
use std::path::Path;

/// A system that seems full can still find this much, and easy work needs no more.
const FLOOR: u64 = 64 << 20;

/// The bytes of the machine, or of one cgroup.
#[derive(Clone, Copy)]
pub(super) struct Pool {
    pub total: u64,
    pub free: u64,
}

/// The names that one version of cgroups has for things.
struct Hierarchy {
    /// As `/proc/self/cgroup` lists it.
    controller: &'static str,
    mount: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The keys in `memory.stat` of the page cache, which the kernel reclaims before it runs out.
    page_cache: [&'static str; 2],
}

const V1: Hierarchy = Hierarchy {
    controller: "memory",
    mount: "sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    page_cache: ["total_active_file", "total_inactive_file"],
};

const V2: Hierarchy = Hierarchy {
    controller: "",
    mount: "sys/fs/cgroup",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    page_cache: ["active_file", "inactive_file"],
};

/// The least that `machine` or any cgroup has free. `root` is the folder above `proc` and `sys`.
pub(super) fn usable(machine: Pool, root: &Path) -> u64 {
    let memberships = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let cgroups = [V1, V2].iter().flat_map(|hierarchy| {
        // A container may have its own cgroup mounted as the top one, and no folder for this path.
        hierarchy.path(&memberships).ancestors().filter_map(|cgroup| {
            hierarchy.pool(&root.join(hierarchy.mount).join(cgroup), machine.total)
        })
    });
    let floored = |pool: Pool| pool.free.max(FLOOR.min(pool.total / 2));
    cgroups.map(floored).fold(floored(machine), u64::min)
}

impl Hierarchy {
    /// This process's cgroup, from lines of the form `id:controllers:/path`.
    fn path<'a>(&self, memberships: &'a str) -> &'a Path {
        let path = memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == self.controller).then_some(path)
        });
        Path::new(path.unwrap_or_default())
    }

    /// The cgroup in `folder`, if it has a limit below `machine_total`.
    fn pool(&self, folder: &Path, machine_total: u64) -> Option<Pool> {
        let number = |file: &str| read_to_string(folder.join(file)).ok()?.trim().parse().ok();
        let limit = self.limits.iter().filter_map(|file| number(file)).min();
        let total: u64 = limit.filter(|&limit| limit < machine_total)?;
        let stat = read_to_string(folder.join("memory.stat")).unwrap_or_default();
        let page_cache = (stat.lines().filter_map(|line| line.split_once(' ')))
            .filter(|(key, _)| self.page_cache.contains(key))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok());
        let used = number(self.usage).unwrap_or(0).saturating_sub(page_cache.sum());
        Some(Pool { total, free: total.saturating_sub(used) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The usable MiB on a machine that has `free` of 8,000, with these files in `sys/fs/cgroup`.
    /// Their numbers are in MiB too.
    fn usable_with(free: u64, memberships: &str, files: &[(&str, &str)]) -> u64 {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        if !memberships.is_empty() {
            write("proc/self/cgroup", memberships);
        }
        for (path, text) in files {
            let in_bytes = |word: &str| match word.parse::<u64>() {
                Ok(number) => format!("{}\n", number << 20),
                Err(_) => format!("{word} "),
            };
            write(
                &format!("sys/fs/cgroup/{path}"),
                &String::from_iter(text.split(' ').map(in_bytes)),
            );
        }
        usable(Pool { total: 8000 << 20, free: free << 20 }, root.path()) >> 20
    }

    #[test]
    fn the_tightest_v2_ancestor_counts_without_its_page_cache() {
        let files = [
            ("job/memory.max", "1000"),
            ("job/memory.current", "990"),
            ("job/memory.stat", "anon 300 file 690 shmem 90 inactive_file 400 active_file 200"),
            ("job/step/memory.max", "max"),
            ("job/step/task/memory.max", "800"),
            ("job/step/task/memory.current", "10"),
            ("other/memory.max", "max"),
            ("other/memory.high", "200"),
        ];
        assert_eq!(usable_with(5000, "0::/job/step/task\n", &files), 610);
        assert_eq!(usable_with(500, "0::/job/step/task\n", &files), 500);
        assert_eq!(usable_with(5000, "0::/other\n", &files), 200);
        assert_eq!(usable_with(5000, "0::/\n", &files), 5000);
    }

    #[test]
    fn v1_is_read_from_the_memory_controllers_line() {
        let files = [
            ("memory/memory.limit_in_bytes", "8796093022207"),
            ("memory/a:b/memory.limit_in_bytes", "1000"),
            ("memory/a:b/memory.usage_in_bytes", "900"),
            (
                "memory/a:b/memory.stat",
                "active_file 1 total_inactive_file 500 total_active_file 50",
            ),
        ];
        assert_eq!(usable_with(5000, "5:cpu:/\n4:blkio,memory:/a:b/c\n0::/\n", &files), 650);
        assert_eq!(usable_with(5000, "5:cpu:/a:b\n4:memory:/\n", &files), 5000);
    }

    #[test]
    fn a_containers_limit_is_found_at_the_top_even_without_proc() {
        let v1 = [("memory/memory.limit_in_bytes", "512"), ("memory/memory.usage_in_bytes", "12")];
        assert_eq!(usable_with(5000, "4:memory:/docker/0123\n", &v1), 500);
        assert_eq!(usable_with(5000, "", &[("memory.max", "512")]), 512);
        assert_eq!(usable_with(5000, "", &[]), 5000);
    }

    #[test]
    fn a_full_system_leaves_a_floor_within_its_limit() {
        assert_eq!(usable_with(0, "", &[]), 64);
        assert_eq!(usable_with(5000, "", &[("memory.max", "512"), ("memory.current", "513")]), 64);
        assert_eq!(usable_with(5000, "", &[("memory.max", "32"), ("memory.current", "32")]), 16);
    }
}
