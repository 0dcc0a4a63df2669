use std::fs;

use super::*;

const START: &str = "clusters:\n  - name: orders\n    urls: a:8161\n";

fn read(yaml: impl AsRef<[u8]>) -> Result<Declarations, Fault> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("clusters.yaml"), yaml).unwrap();
    fs::write(directory.path().join("password"), "from a file\r\n").unwrap();
    load(&directory.path().join("clusters.yaml"), "cluster.local").0
}

fn password(yaml: impl AsRef<[u8]>) -> String {
    read(yaml).unwrap().clusters[0].connection.password.as_ref().unwrap().expose().to_owned()
}

#[test]
fn a_password_stays_the_text_that_was_typed() {
    for typed in
        ["007", "1e5", "0x1F", "1.50", "1_000", "true", "no", "12:30", "2026-12-25", "99999999999999999999"]
    {
        assert_eq!(password(format!("{START}    username: 1\n    password: {typed} # kept\n")), typed);
    }
    assert_eq!(password(format!("{START}    username: u\n    passwordFile: password\n")), "from a file");
    assert_eq!(
        password(format!("{START}    username: u\n    passwordEnv: CARGO_PKG_NAME\n")),
        "brokerdeck-worker"
    );
}

#[test]
fn it_is_read_as_editors_save_it() {
    let yaml = format!("# Brokers\n---\n{START}    username: u\n    password: pä55\n");
    let windows = format!("\u{feff}{}", yaml.replace('\n', "\r\n"));
    assert_eq!(password(&windows), "pä55");
    assert_eq!(password(Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))), "pä55");
    assert_eq!(
        password(r#"{"clusters": [{"name": 1, "urls": ["a"], "username": "u", "password": 10}]}"#),
        "10"
    );
}

#[test]
fn clusters_can_share_settings_through_an_anchor() {
    let yaml = "clusters:\n- &base {name: a, urls: a, username: u, password: 007}\n- <<: *base\n  name: b\n  urls: [b, c]\n";
    let second = read(yaml).unwrap().clusters.remove(1);
    assert_eq!((second.urls.len(), second.connection.password.unwrap().expose()), (2, "007"));
}

#[test]
fn a_mistake_is_named_with_its_line_and_never_quotes_a_password() {
    for (rest, line, words) in [
        ("    pasword: hunter2\n", 4, "pasword"),
        ("    username: u\n    password: #hunter2\n", 4, "quotes"),
        ("    username: u\n    password: !hunter2\n", 5, "quotes"),
        ("    username: u\n    password: *hunter2\n", 5, "quotes"),
        ("    username: u\n    password: {file: hunter2}\n", 5, "One value"),
        ("    username: u\n    password: hunter2\n    passwordEnv: X\n", 6, "only one"),
        ("    username: u\n    passwordFile: absent\n", 5, "No such file"),
        ("    username: u\n    passwordEnv: NOT_SET_ANYWHERE\n", 5, "not set"),
        ("    password: hunter2\n", 4, "no `username`"),
        ("    name: again\n", 4, "given twice"),
        ("\u{a0}\u{a0}- name: pasted\n", 4, "no-break space"),
        ("    services:\n      - a.ns.svc\n      - orders\n", 6, "DNS name"),
        ("    resources: orders\n", 4, "NAMESPACE/NAME"),
        ("    tls:\n      caCertificate: hunter2\n", 5, "no valid PEM"),
        ("    core: {transport: udp}\n", 4, "transport"),
        ("\t- name: tabs\n", 4, "tab"),
        ("  - name: Orders\n    urls: b\n", 4, "named Orders too"),
        ("  - name: b\n    urls: http://A:8161/\n", 4, "line 2 has"),
        ("  - name: b\n    urls: tcp://b:61616\n", 5, "messaging URL"),
        ("  - name: b\n", 4, "needs `urls`"),
        ("watch:\n  - namespace: a\n    password: hunter2\n", 6, "password"),
    ] {
        let detail = read(format!("{START}{rest}")).unwrap_err().to_string();
        assert!(detail.starts_with(&format!("clusters.yaml, line {line}: ")), "{rest}: {detail}");
        assert!(detail.contains(words) && !detail.contains("hunter2"), "{rest}: {detail}");
    }
}

#[test]
fn only_an_empty_list_declares_nothing() {
    for cut_short in ["", "# Brokers\n", "clusters:\n"] {
        assert!(read(cut_short).unwrap_err().detail.contains("clusters: []"), "{cut_short}");
    }
    assert!(read("clusters: []").unwrap().clusters.is_empty());
}
