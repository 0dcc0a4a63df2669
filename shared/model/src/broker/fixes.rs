//! Broker configuration that turns a refused feature on.

use crate::fault::Fix;

pub fn allow_origin(origin: &str) -> Fix {
    let origin = origin.replace('&', "&amp;").replace('<', "&lt;");
    Fix {
        file: "etc/jolokia-access.xml".into(),
        snippet: format!("<cors>\n  <allow-origin>{origin}</allow-origin>\n  <strict-checking/>\n</cors>"),
    }
}

pub fn grant_console_role() -> Fix {
    Fix {
        file: "etc/artemis-roles.properties".into(),
        snippet:
            "# Only if the password is right: give the user the console's role.\namq = OTHER_USERS,YOUR_USER"
                .into(),
    }
}

pub fn allow_management_read() -> Fix {
    management_access(&["list*", "get*", "is*"])
}

pub fn allow_management_write() -> Fix {
    management_access(&["*"])
}

fn management_access(methods: &[&str]) -> Fix {
    let rules: String = methods
        .iter()
        .map(|method| format!("    <access method=\"{method}\" roles=\"amq,YOUR_ROLE\"/>\n"))
        .collect();
    Fix {
        file: "etc/management.xml".into(),
        snippet: format!(
            "<role-access>\n  <match domain=\"org.apache.activemq.artemis\">\n{rules}  </match>\n</role-access>"
        ),
    }
}
