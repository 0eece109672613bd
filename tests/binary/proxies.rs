//! The manual's proxy recipes, run as they are printed but for names, paths and ports.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};

use tempfile::{TempDir, tempdir};

use crate::certificates::command_in_the_manual;
use crate::support::*;

/// A server behind a proxy. Both are stopped when it is dropped.
struct Site {
    server: Server,
    proxy: Child,
    folder: TempDir,
    encrypted: SocketAddr,
    classic: SocketAddr,
}

impl Site {
    /// `start` is a shell command that runs `program` with the recipe, which is in `recipe.conf`.
    fn start(program: &str, start: &str) -> Self {
        let manual = include_str!("../../docs/operating.md");
        let (before, after) = manual.split_once(&format!("```{program}\n")).unwrap();
        let serve = before.lines().rfind(|line| line.contains("lootrace serve")).unwrap();
        let (listen, flags) = serve.split_once("--listen ").unwrap().1.split_once(' ').unwrap();
        let (server, folder) = (Server::start(flags), tempdir().unwrap());
        let free_ports = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [encrypted, classic] = free_ports.map(|port| port.local_addr().unwrap());
        let recipe = (after.split("```").next().unwrap())
            .replace("listen 443", &format!("listen {encrypted}"))
            .replace("bind :443", &format!("bind {encrypted}"))
            .replace("bind :5001", &format!("bind {classic}"))
            .replace(listen, &server.address.to_string())
            .replace("/etc/lootrace/chain.pem", "cert.pem")
            .replace("/etc/lootrace/", "")
            .replace("/etc/haproxy/games.example.org.pem", "both.pem");
        std::fs::write(folder.path().join("recipe.conf"), recipe).unwrap();
        let script =
            format!("{}\ncat cert.pem key.pem >both.pem\n{start}", command_in_the_manual());
        let proxy = Command::new("sh").args(["-ec", &script]).current_dir(&folder).spawn().unwrap();
        let site = Self { server, proxy, folder, encrypted, classic };
        eventually("the proxy", || TcpStream::connect(encrypted).ok());
        site
    }

    fn assert_plays(&self, scheme: &str) {
        let address = format!("{scheme}://localhost:{}", self.encrypted.port());
        let mut play =
            lootrace(&format!("play {address} --name ann --quick --ca cert.pem --config ."));
        let (code, said, error) = run(play.current_dir(&self.folder), b"");
        assert!(code == 0 && said.contains("You are in room"), "{said}{error}");
    }

    /// The ban of an address must hold, whatever the client claims, and keep nobody else out.
    fn assert_knows_its_clients(&self) {
        assert_eq!(run(&mut self.server.command("admin ban 127.0.0.2"), b"").0, 0);
        for (source, status) in [("127.0.0.2", "403"), ("127.0.0.3", "200")] {
            let mut client = Command::new("openssl");
            client.args(["s_client", "-quiet", "-connect", &self.encrypted.to_string()]);
            let request = b"GET / HTTP/1.0\r\nHost: a\r\nX-Forwarded-For: 6.6.6.6\r\n\r\n";
            let response = run(client.args(["-bind", &format!("{source}:0")]), request).1;
            assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{response}");
        }
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.proxy.kill().ok();
        self.proxy.wait().ok();
    }
}

#[test]
#[ignore = "it needs nginx"]
fn nginx_recipe_carries_the_page_and_websocket() {
    let site = Site::start(
        "nginx",
        "echo 'events {} http { access_log off; include recipe.conf;' >nginx.conf
         printf '%s_temp_path .;' client_body proxy fastcgi uwsgi scgi >>nginx.conf
         echo '} daemon off; master_process off; pid pid;' >>nginx.conf
         exec nginx -e stderr -p \"$PWD\" -c nginx.conf",
    );
    site.assert_plays("https");
    site.assert_knows_its_clients();
}

#[test]
#[ignore = "it needs haproxy"]
fn haproxy_recipe_carries_every_kind_of_client_and_no_key_in_the_clear() {
    let site = Site::start("haproxy", "exec haproxy -f recipe.conf");
    site.assert_plays("https");
    site.assert_plays("tls");
    let [mut classic, mut keyed] = [(); 2].map(|()| Wire::connect(site.classic));
    classic.send("name#old");
    assert!(classic.frame().is_some_and(|frame| frame != "quit"));
    keyed.introduce("bob");
    assert_eq!(keyed.frame(), None);
    site.assert_knows_its_clients();
}
