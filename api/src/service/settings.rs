use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use brokerdeck_model::page::Page;
use brokerdeck_model::settings::{Setting, SettingChoice, SettingSpec, SettingValue};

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
    type Plan = (SettingSpec, Option<SettingChoice>);
    type Output = Setting;

    fn action(&self) -> Action {
        Action::new("setting.put", Permission::ManageSettings)
    }

    fn target(&self) -> String {
        self.key.clone()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Self::Plan>> {
        let spec = SettingSpec::find(&self.key)?;
        let value = spec.check(&self.value.value)?;
        let old = services.store.settings().await?.choice(spec);
        let [old, new] = [&old, &value].map(|choice| spec.in_words(choice.as_ref()));
        Ok(Planned::new((spec, value), format!("Changes {} from {old} to {new}.", spec.key)))
    }

    async fn apply((spec, value): Self::Plan, permit: &mut Permit<'_>) -> Result<Setting> {
        Ok(permit.change().await?.setting_put(spec.key, value.as_ref()).await?.show(spec))
    }
}
