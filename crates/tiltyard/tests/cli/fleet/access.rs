//! Credentials and TLS.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nkeys::KeyPair;
use serde_json::json;

use super::*;

const SECRET: &str = "right-horse-battery";
const WRONG: &str = "wrong-horse-battery";

/// A tournament of one match, with these flags and variables.
fn tournament(yard: &Yard, flags: &str, variables: &[(&str, &str)]) -> Ran {
    let words = format!("tournament pokemon stock:random stock:stupid --games 1 --out out {flags}");
    let ran = Ran::of(yard.command(&words).envs(variables.iter().copied()));
    assert!(!ran.out.contains("horse") && !ran.err.contains("horse"), "{}{}", ran.out, ran.err);
    ran
}

/// Plays it through a worker that gets in by the same means.
fn play(yard: &Yard, server: &Server, flags: &str, variables: &[(&str, &str)]) {
    let mut worker = python_worker(yard, server, "one");
    worker.args(flags.split_whitespace()).envs(variables.iter().copied());
    let worker = Process::start(worker).ready();
    tournament(yard, &format!("{} {flags}", server.flag()), variables).succeeds();
    assert!(hosts(yard, "out") == ["one"] && !worker.log().contains("horse"));
}

#[test]
fn a_password_or_a_token_comes_from_the_environment() {
    let password = |secret| vec![("NATS_USER", "ada"), ("NATS_PASSWORD", secret)];
    let token = |secret| vec![("NATS_TOKEN", secret)];
    let ways =
        [("user: ada, password", [SECRET, WRONG].map(password)), ("token", [SECRET, WRONG].map(token))];
    for (setting, [right, wrong]) in ways {
        let yard = Yard::new();
        let server = broker(&yard, &format!("authorization {{ {setting}: {SECRET} }}"));
        tournament(&yard, &server.flag(), &wrong).fails(1, &["authorization violation", "NATS_PASSWORD"]);
        play(&yard, &server, "", &right);
    }
}

#[test]
fn an_nkey_or_a_creds_file_signs_in() {
    let (yard, user) = (Yard::new(), KeyPair::new_user());
    let server = broker(&yard, &format!("authorization {{ users: [{{ nkey: {} }}] }}", user.public_key()));
    yard.write("seed", user.seed().unwrap() + "\n").write("other", KeyPair::new_user().seed().unwrap());
    tournament(&yard, &format!("{} --nats-creds other", server.flag()), &[])
        .fails(1, &["check --nats-creds"]);
    play(&yard, &server, "--nats-creds seed", &[]);

    let [operator, account, system] =
        [KeyPair::new_operator(), KeyPair::new_account(), KeyPair::new_account()];
    let token = |issuer: &KeyPair, subject: &KeyPair, kind: &str, mut claims: Value| {
        (claims["type"], claims["version"]) = (kind.into(), 2.into());
        let claims = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "nats": claims});
        let parts = [json!({"typ": "JWT", "alg": "ed25519-nkey"}), claims];
        let text = parts.map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        format!("{text}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(text.as_bytes()).unwrap()))
    };
    let unlimited = |keys: &str| Value::from_iter(keys.split(' ').map(|key| (key, -1)));
    let limits = json!({"limits": unlimited("subs data payload conn imports disk_storage streams consumer")});
    let accounts = [(&account, limits), (&system, json!({}))]
        .map(|(key, claims)| format!("{}: {}", key.public_key(), token(&operator, key, "account", claims)));
    let settings = format!(
        "operator: {}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload {{ {} }}",
        token(&operator, &operator, "operator", json!({})),
        system.public_key(),
        accounts.join(", "),
    );
    let block = |what, text| format!("-----BEGIN {what}-----\n{text}\n------END {what}------\n\n");
    let (yard, jwt) = (Yard::new(), token(&account, &user, "user", unlimited("subs data payload")));
    yard.write("ada.creds", block("NATS USER JWT", jwt) + &block("USER NKEY SEED", user.seed().unwrap()));
    play(&yard, &broker(&yard, &settings), "--nats-creds ada.creds", &[]);
}

#[test]
fn tls_checks_both_ends() {
    let yard = Yard::new();
    let certify = |name: &str, flags: &str| {
        let words = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} \
             -keyout {name}.key -out {name}.pem {flags}"
        );
        Ran::of(yard.prepare(Command::new("openssl")).args(words.split_whitespace())).succeeds();
    };
    let signed =
        "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    for (name, flags) in [("ca", ""), ("stranger", ""), ("server", signed), ("client", signed)] {
        certify(name, flags);
    }
    let tls = r#"tls { cert_file: "../server.pem", key_file: "../server.key", ca_file: "../ca.pem", verify: true }"#;
    let (server, identity) = (broker(&yard, tls), "--nats-cert client.pem --nats-key client.key");
    for flags in [&format!("--nats-ca stranger.pem {identity}"), "--nats-ca ca.pem"] {
        tournament(&yard, &format!("{} {flags}", server.flag()), &[])
            .fails(1, &["cannot connect", "--nats-ca"]);
    }
    play(&yard, &server, &format!("--nats-ca ca.pem {identity}"), &[]);

    let plain = Server::start(&yard.path("plain"), -1, JETSTREAM);
    tournament(&yard, &format!("{} --nats-ca ca.pem", plain.flag()), &[]).fails(1, &["cannot connect"]);
}

#[test]
fn a_wrong_address_or_broker_is_one_clear_message() {
    let yard = Yard::new();
    let server = Server::start(&yard.path("broker"), -1, "");
    let (flag, port) = (server.flag(), server.port);
    yard.write("creds", SECRET).run("worker").fails(2, &["give --nats URL"]);
    tournament(&yard, &flag, &[]).fails(1, &["start nats-server with --jetstream"]);
    tournament(&yard, &format!("--nats nats://ada:{SECRET}@127.0.0.1:{port}"), &[]).fails(2, &["NATS_TOKEN"]);
    tournament(&yard, &flag.replace("nats://", "http://"), &[]).fails(2, &["nats://HOST:4222"]);
    tournament(&yard, &flag, &[("NATS_PASSWORD", SECRET)]).fails(2, &["set both"]);
    tournament(&yard, &format!("{flag} --nats-creds creds"), &[]).fails(2, &["neither a .creds file"]);
    tournament(&yard, &format!("{flag} --nats-ca lost.pem"), &[]).fails(1, &["lost.pem"]);
}
