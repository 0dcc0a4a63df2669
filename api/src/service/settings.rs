use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use brokerdeck_model::page::Page;
use brokerdeck_model::settings::{Setting, SettingSpec, SettingValue};

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

impl Services {
    pub async fn is_mcp_read_only(&self) -> Result<bool> {
        Ok(self.store.settings().await?.is_mcp_read_only())
    }

    pub async fn setting_list(&self, context: &OpContext) -> Result<Page<Setting>> {
        context.require_to_see_settings()?;
        Ok(Page::whole(self.store.settings().await?.list()))
    }
}

pub(crate) struct PutSetting {
    pub key: String,
    pub value: SettingValue,
}

impl Command for PutSetting {
    type Plan = (SettingSpec, Option<u32>);
    type Output = Setting;

    fn action(&self) -> Action {
        Action::new("setting.put", Permission::ManageSettings)
    }

    fn target(&self) -> String {
        self.key.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let spec = SettingSpec::find(&self.key)?;
        let value = spec.parse(&self.value.value)?;
        let (old, new) = (services.store.settings().await?.get(spec), value.unwrap_or(spec.default));
        Ok(Planned::new(
            (spec, value),
            format!("Changes {} from {} to {}.", spec.key, spec.in_words(old), spec.in_words(new)),
        ))
    }

    async fn apply((spec, value): Self::Plan, permit: &mut Permit<'_>) -> Result<Setting> {
        let settings = permit.change().await?.setting_put(spec.key, value).await?;
        Ok(Setting { spec, value: settings.get(spec) })
    }
}
