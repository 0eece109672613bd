//! The binary out of an archive, and the way to run it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::support::*;

/// Its commands run in a folder of their own, which begins with only the binary.
pub struct Unpacked {
    folder: TempDir,
    wine_prefix: Option<TempDir>,
}

impl Unpacked {
    pub fn in_chroot() -> Self {
        let release = Self { folder: tempdir().unwrap(), wine_prefix: None };
        let mut tar = Command::new("tar");
        tar.args(["--strip-components=1", "--wildcards", "-xf"])
            .arg(archive("linux-x86_64.tar.gz"));
        succeed(tar.arg("*/lootrace").current_dir(release.folder()), "");
        release
    }

    pub fn under_wine() -> Self {
        let release = Self { folder: tempdir().unwrap(), wine_prefix: Some(tempdir().unwrap()) };
        let mut unzip = Command::new("unzip");
        unzip.arg("-j").arg(archive("windows-x86_64.zip")).arg("*/lootrace.exe");
        succeed(unzip.current_dir(release.folder()), "");
        let shim = ["-shared", "-o", "bcryptprimitives.dll"];
        release.compile(include_str!("bcryptprimitives.c"), &shim);
        // Wine's own processes start here and stay, so that they hold no later command's pipes.
        for start in [&["wineserver", "--persistent"], &["wine", "wineboot"]] {
            let mut command = release.wine(start[0]);
            command.arg(start[1]).stdout(Stdio::null()).stderr(Stdio::null());
            assert!(command.status().expect("it needs Wine").success());
        }
        release
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command;
        if self.wine_prefix.is_some() {
            command = self.wine("wine");
            command.arg("lootrace.exe");
        } else {
            // A `chroot` that needs no root, and gives none.
            command = Command::new("unshare");
            command.env_clear().args(["--map-user=1000", "--map-group=1000", "--wd=/", "--root"]);
            command.arg(self.folder()).arg("/lootrace");
        }
        command.args(arguments.split_whitespace()).stdin(Stdio::null());
        command
    }

    pub fn serve(&self, data: &str, flags: &str) -> Server {
        let flags = format!("--command-rate 0 --turn-seconds 0 {flags}");
        Server::spawn(self.command(""), data.as_ref(), &flags)
    }

    #[track_caller]
    pub fn output(&self, arguments: &str, input: &str) -> String {
        succeed(&mut self.command(arguments), input)
    }

    /// The error of a command that must fail.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        let (code, _, error) = run(&mut self.command(arguments), b"");
        assert_eq!(code, 1, "{arguments}: {error}");
        error
    }

    /// Compiles C for Windows, into the folder.
    pub fn compile(&self, source: &str, flags: &[&str]) {
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        succeed(compiler.args(["-x", "c", "-"]).args(flags).current_dir(self.folder()), source);
    }

    fn wine(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", self.wine_prefix.as_ref().unwrap().path());
        // Or a new prefix would offer to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=").env("WINEDEBUG", "-all");
        command.env_remove("RUST_LOG").current_dir(self.folder());
        command
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        if self.wine_prefix.is_some() {
            self.wine("wineserver").arg("--kill").status().ok();
        }
    }
}

/// Its checksum has been checked.
fn archive(ending: &str) -> PathBuf {
    let dist = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("dist");
    let name = format!("lootrace-{}-{ending}", env!("CARGO_PKG_VERSION"));
    let sums = fs::read_to_string(dist.join("SHA256SUMS")).expect("run .ci/release first");
    let checked = succeed(Command::new("sha256sum").arg("--check").current_dir(&dist), &sums);
    assert!(checked.contains(&name), "{checked}");
    dist.join(name)
}

#[track_caller]
fn succeed(command: &mut Command, input: &str) -> String {
    let (code, output, errors) = run(command, input.as_bytes());
    assert_eq!(code, 0, "{command:?}: {output}{errors}");
    output
}
