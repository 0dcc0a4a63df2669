//! Permissions, and the roles that bundle them. Their names are stored, so they never change.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::{Fault, Result};
use crate::text::excerpt;

pub const ADMIN_ROLE: &str = "admin";
const MAX_NAME_CHARS: usize = 50;
const MAX_DESCRIPTION_CHARS: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub enum Permission {
    #[serde(rename = "cluster.read")]
    Read,
    #[serde(rename = "messages.read")]
    ReadMessages,
    #[serde(rename = "messages.send")]
    SendMessages,
    #[serde(rename = "messages.change")]
    ChangeMessages,
    #[serde(rename = "queues.manage")]
    ManageQueues,
    #[serde(rename = "captures.manage")]
    ManageCaptures,
    #[serde(rename = "clients.close")]
    CloseClients,
    #[serde(rename = "clients.list")]
    ListClients,
    #[serde(rename = "clients.get")]
    GetClients,
    #[serde(rename = "alerts.manage")]
    ManageAlerts,
    #[serde(rename = "audit.read")]
    ReadAudit,
    #[serde(rename = "clusters.manage")]
    ManageClusters,
    #[serde(rename = "settings.manage")]
    ManageSettings,
    #[serde(rename = "access.manage")]
    ManageAccess,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PermissionInfo {
    pub name: Permission,
    pub description: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AccessRole {
    pub name: String,
    pub description: String,
    pub permissions: Vec<Permission>,
    /// It cannot be changed, and gains the permissions of later features as they suit it.
    pub built_in: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRole {
    /// Letters, digits and hyphens.
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub permissions: Vec<Permission>,
}

/// A field that is left out is kept.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RolePatch {
    pub description: Option<String>,
    pub permissions: Option<Vec<Permission>>,
}

impl Permission {
    pub const ALL: [Self; 14] = [
        Self::Read,
        Self::ReadMessages,
        Self::SendMessages,
        Self::ChangeMessages,
        Self::ManageQueues,
        Self::ManageCaptures,
        Self::CloseClients,
        Self::ListClients,
        Self::GetClients,
        Self::ManageAlerts,
        Self::ReadAudit,
        Self::ManageClusters,
        Self::ManageSettings,
        Self::ManageAccess,
    ];

    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// It is about the installation, not about a cluster.
    pub fn is_global(self) -> bool {
        matches!(self, Self::ManageSettings | Self::ManageAccess)
    }

    /// It is of no use on a cluster that looks absent.
    pub fn needs_read(self) -> bool {
        !self.is_global() && !matches!(self, Self::ListClients | Self::GetClients)
    }

    pub fn info(self) -> PermissionInfo {
        let description = match self {
            Self::Read => {
                "See queues, topology, flow, events and what clients have open. Without it, a cluster looks absent."
            }
            Self::ReadMessages => {
                "Browse, search and export messages, captured ones too, with their bodies and properties."
            }
            Self::SendMessages => "Send and import messages.",
            Self::ChangeMessages => "Move, retry, delete, expire and purge messages.",
            Self::ManageQueues => "Create, update, pause and delete queues, addresses and diverts.",
            Self::ManageCaptures => {
                "Start, stop and delete captures and request-reply tracing, which put taps on brokers."
            }
            Self::CloseClients => "Close connections, sessions and consumers.",
            Self::ListClients => "List clients with the client API.",
            Self::GetClients => "Describe a client with the client API.",
            Self::ManageAlerts => "Edit alert rules, silence and acknowledge alerts, and accept findings.",
            Self::ReadAudit => "Read the audit trail.",
            Self::ManageClusters => "Register, edit and remove clusters, and so direct their credentials.",
            Self::ManageSettings => "Change run-time settings. It counts only in a grant for everywhere.",
            Self::ManageAccess => {
                "Manage users, roles and groups, and so gain any permission. It counts only in a grant for everywhere."
            }
        };
        PermissionInfo { name: self, description }
    }
}

impl AccessRole {
    pub fn built_ins() -> [Self; 5] {
        use Permission::*;
        let viewer = [Read, ListClients, GetClients];
        let operator = [
            Read,
            ReadMessages,
            SendMessages,
            ChangeMessages,
            ManageQueues,
            ManageCaptures,
            CloseClients,
            ListClients,
            GetClients,
            ManageAlerts,
            ReadAudit,
        ];
        let roles: [(_, _, &[_]); 5] = [
            ("viewer", "Sees everything but messages, and changes nothing.", &viewer),
            ("operator", "Reads and changes messages and queues.", &operator),
            (ADMIN_ROLE, "May do everything.", &Permission::ALL),
            (
                "client-reader",
                "Lists and describes clients with the client API, and sees nothing else.",
                &[ListClients, GetClients],
            ),
            ("client-lister", "Only lists clients with the client API.", &[ListClients]),
        ];
        roles.map(|(name, description, permissions)| Self {
            name: name.into(),
            description: description.into(),
            permissions: permissions.into(),
            built_in: true,
        })
    }

    pub fn patched(self, RolePatch { description, permissions }: RolePatch) -> Result<Self> {
        let (description, permissions) =
            (description.unwrap_or(self.description), permissions.unwrap_or(self.permissions));
        NewRole { name: self.name, description, permissions }.check()
    }
}

impl NewRole {
    pub fn check(self) -> Result<AccessRole> {
        let (name, mut permissions) = (role_name(&self.name), self.permissions);
        let is_plain = name.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '-');
        if !is_plain || !(1..=MAX_NAME_CHARS).contains(&name.len()) {
            return Err(Fault::invalid(format!(
                "`name` must be 1 to {MAX_NAME_CHARS} letters, digits and hyphens."
            )));
        }
        permissions.sort();
        permissions.dedup();
        if permissions.is_empty() {
            return Err(Fault::invalid("`permissions` is empty."));
        }
        if let Some(stranded) =
            permissions.iter().find(|each| each.needs_read() && !permissions.contains(&Permission::Read))
        {
            return Err(Fault::invalid(format!("{} is of no use without cluster.read.", stranded.name()))
                .advise("Add cluster.read."));
        }
        let description = excerpt(self.description.trim(), MAX_DESCRIPTION_CHARS);
        Ok(AccessRole { name, description, permissions, built_in: false })
    }
}

/// "On call" is `on-call`.
pub(super) fn role_name(typed: &str) -> String {
    Vec::from_iter(typed.split_whitespace()).join("-").to_lowercase()
}
