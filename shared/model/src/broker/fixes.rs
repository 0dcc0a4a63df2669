//! Broker configuration that turns a refused feature on.

use crate::fault::Fix;

pub fn allow_origin(origin: &str) -> Fix {
    let origin = xml_text(origin);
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
    management_access(&["list*", "get*", "is*", "browse*", "count*"])
}

pub fn allow_management_write() -> Fix {
    management_access(&["*"])
}

pub fn accept_core() -> Fix {
    in_broker_xml(
        "<acceptors>\n  <acceptor name=\"core\">tcp://0.0.0.0:61616?protocols=CORE</acceptor>\n</acceptors>"
            .into(),
    )
}

pub fn grant_on_address(permissions: &[&str], address: &str) -> Fix {
    let rules: String = permissions
        .iter()
        .map(|kind| format!("  <permission type=\"{kind}\" roles=\"amq,YOUR_ROLE\"/>\n"))
        .collect();
    in_broker_xml(format!(
        "<!-- The closest match alone decides, so repeat the address's other permissions here. -->\n\
         <security-setting match=\"{}\">\n{rules}</security-setting>",
        xml_text(address)
    ))
}

pub fn lift_preview_limit(address: &str) -> Fix {
    in_broker_xml(format!(
        "<address-setting match=\"{}\">\n  \
         <management-message-attribute-size-limit>-1</management-message-attribute-size-limit>\n</address-setting>",
        xml_text(address)
    ))
}

/// `elements` are names with their values.
pub fn address_setting(address: &str, elements: &[(&str, &str)]) -> Fix {
    let lines: String =
        elements.iter().map(|(name, value)| format!("  <{name}>{}</{name}>\n", xml_text(value))).collect();
    in_broker_xml(format!("<address-setting match=\"{}\">\n{lines}</address-setting>", xml_text(address)))
}

pub fn balance_on_demand() -> Fix {
    in_broker_xml(
        "<!-- In the cluster-connection -->\n<message-load-balancing>ON_DEMAND</message-load-balancing>\n<max-hops>1</max-hops>".into(),
    )
}

pub fn announce_deliveries() -> Fix {
    in_broker_xml(
        "<broker-plugins>\n  \
         <broker-plugin class-name=\"org.apache.activemq.artemis.core.server.plugin.impl.NotificationActiveMQServerPlugin\">\n    \
         <property key=\"SEND_DELIVERED_NOTIFICATIONS\" value=\"true\"/>\n  </broker-plugin>\n</broker-plugins>"
            .into(),
    )
}

pub fn core_setting(name: &str, value: &str) -> Fix {
    in_broker_xml(format!("<{name}>{}</{name}>", xml_text(value)))
}

fn in_broker_xml(snippet: String) -> Fix {
    Fix { file: "etc/broker.xml".into(), snippet }
}

fn xml_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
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
