//! OpenID Connect's code flow with PKCE, against one provider.

use std::collections::HashMap;
use std::time::Duration;

use brokerdeck_model::access::ExternalIdentity;
use brokerdeck_model::fault::{Fault, Result, root_cause};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::{excerpt, storable};
use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreGenderClaim, CoreJweContentEncryptionAlgorithm,
    CoreJwsSigningAlgorithm, CoreProviderMetadata,
};
use openidconnect::{
    AdditionalClaims, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, HttpClientError, HttpRequest, HttpResponse, IdToken, IssuerUrl, Nonce, OAuth2TokenResponse,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse, UserInfoClaims,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;

const TIMEOUT: Duration = Duration::from_secs(10);
/// Short, so that new signing keys are soon known.
const DISCOVERY_LIFETIME: Duration = Duration::from_secs(60);
const MAX_REPLY_BYTES: usize = 1 << 20;

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

pub struct OidcConfig {
    /// For the sign-in button.
    pub name: String,
    pub issuer: String,
    pub client_id: String,
    pub client_secret: Option<Secret>,
    pub scopes: Vec<String>,
    pub groups_claim: String,
    /// PEM, trusted instead of the system's authorities.
    pub ca_certificate: Option<String>,
    /// Where users open the console.
    pub public_url: String,
}

/// What one sign-in must remember between leaving for the provider and coming back.
#[derive(Serialize, Deserialize)]
pub(super) struct Attempt {
    pub state: CsrfToken,
    nonce: Nonce,
    verifier: PkceCodeVerifier,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct OtherClaims {
    #[serde(flatten)]
    claims: HashMap<String, Value>,
}

impl AdditionalClaims for OtherClaims {}

pub(super) struct Provider {
    pub config: OidcConfig,
    issuer: IssuerUrl,
    redirect: RedirectUrl,
    http: reqwest::Client,
    discovered: Mutex<Option<(Instant, Result<Client>)>>,
}

impl Provider {
    pub fn new(config: OidcConfig) -> Result<Self> {
        let not_a_url =
            |flag: &str| Fault::invalid(format!("{flag} is not a URL, such as https://example.com."));
        let issuer = IssuerUrl::new(config.issuer.trim().into()).map_err(|_| not_a_url("--oidc-issuer"))?;
        let callback =
            format!("{}/api/v1/auth/oidc/callback", config.public_url.trim().trim_end_matches('/'));
        let redirect = RedirectUrl::new(callback)
            .ok()
            .filter(|url| url.url().has_host())
            .ok_or_else(|| not_a_url("--public-url"))?;
        let mut http =
            reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(TIMEOUT);
        if let Some(pem) = &config.ca_certificate {
            let authorities = reqwest::Certificate::from_pem_bundle(pem.as_bytes());
            http =
                http.tls_certs_only(authorities.map_err(|error| failed("--oidc-ca cannot be used", &error))?);
        }
        Ok(Self {
            http: http.build().map_err(Fault::internal)?,
            config,
            issuer,
            redirect,
            discovered: Mutex::default(),
        })
    }

    /// Gives where to send the browser.
    pub async fn begin(&self) -> Result<(String, Attempt)> {
        let (client, (challenge, verifier)) = (self.client().await?, PkceCodeChallenge::new_random_sha256());
        let scopes = self.config.scopes.iter().filter(|scope| *scope != "openid").cloned().map(Scope::new);
        let request = client.authorize_url(
            CoreAuthenticationFlow::AuthorizationCode,
            CsrfToken::new_random,
            Nonce::new_random,
        );
        let (url, state, nonce) = request.add_scopes(scopes).set_pkce_challenge(challenge).url();
        Ok((url.into(), Attempt { state, nonce, verifier }))
    }

    pub async fn finish(
        &self,
        Attempt { nonce, verifier, .. }: Attempt,
        code: String,
    ) -> Result<ExternalIdentity> {
        let (client, send) = (self.client().await?, |request| self.send(request));
        let exchange = client
            .exchange_code(AuthorizationCode::new(code))
            .map_err(|error| failed("The provider is not usable", &error))?;
        let tokens = exchange.set_pkce_verifier(verifier).request_async(&send).await;
        let tokens = tokens.map_err(|error| failed("The provider did not take the code", &error))?;
        // Read again with all its claims, since the groups are not among the standard ones.
        let token: IdToken<
            OtherClaims,
            CoreGenderClaim,
            CoreJweContentEncryptionAlgorithm,
            CoreJwsSigningAlgorithm,
        > = (tokens.id_token().map(ToString::to_string).unwrap_or_default().parse())
            .map_err(|error| failed("The provider gave no ID token", &error))?;
        let claims = token
            .claims(&client.id_token_verifier(), &nonce)
            .map_err(|error| failed("The ID token is not valid", &error))?;

        let mut sources = vec![serde_json::json!(claims)];
        // Many providers give the profile and the groups only there.
        let lacks_something = [self.config.groups_claim.as_str(), "preferred_username"]
            .iter()
            .any(|name| claim(&sources, name).is_none());
        if lacks_something
            && let Ok(request) =
                client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))
        {
            let info: UserInfoClaims<OtherClaims, CoreGenderClaim> = request
                .request_async(&send)
                .await
                .map_err(|error| failed("The provider gave no user info", &error))?;
            sources.push(serde_json::json!(info));
        }
        let groups = match claim(&sources, &self.config.groups_claim) {
            Some(Value::Array(groups)) => groups.iter().filter_map(Value::as_str).map(storable).collect(),
            one => Vec::from_iter(one.and_then(Value::as_str).map(storable)),
        };
        let name =
            ["preferred_username", "email", "sub"].iter().find_map(|name| claim(&sources, name)?.as_str());
        Ok(ExternalIdentity {
            issuer: claims.issuer().to_string(),
            subject: storable(claims.subject()),
            preferred_name: name.unwrap_or_default().to_owned(),
            groups,
        })
    }

    /// A failure is kept for a moment too, so that a burst of sign-ins does not queue up behind a provider that hangs.
    async fn client(&self) -> Result<Client> {
        let mut discovered = self.discovered.lock().await;
        if let Some((at, known)) = &*discovered
            && at.elapsed() < if known.is_ok() { DISCOVERY_LIFETIME } else { TIMEOUT / 5 }
        {
            return known.clone();
        }
        let metadata =
            CoreProviderMetadata::discover_async(self.issuer.clone(), &|request| self.send(request)).await;
        let client = metadata
            .map_err(|error| failed("The provider cannot be reached or understood", &error))
            .map(|metadata| {
                let secret = self
                    .config
                    .client_secret
                    .as_ref()
                    .map(|secret| ClientSecret::new(secret.expose().into()));
                CoreClient::from_provider_metadata(
                    metadata,
                    ClientId::new(self.config.client_id.clone()),
                    secret,
                )
                .set_redirect_uri(self.redirect.clone())
            });
        discovered.insert((Instant::now(), client)).1.clone()
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, HttpClientError<reqwest::Error>> {
        let mut reply = self.http.execute(request.try_into().map_err(Box::new)?).await.map_err(Box::new)?;
        let mut response = HttpResponse::default();
        (*response.status_mut(), *response.headers_mut()) = (reply.status(), reply.headers().clone());
        while let Some(chunk) = reply.chunk().await.map_err(Box::new)? {
            response.body_mut().extend(chunk);
            if response.body().len() > MAX_REPLY_BYTES {
                return Err(HttpClientError::Other("its reply is over 1 MiB".into()));
            }
        }
        Ok(response)
    }
}

/// A name may be a path such as `realm_access.roles`, or have dots of its own.
fn claim<'a>(sources: &'a [Value], name: &str) -> Option<&'a Value> {
    sources.iter().find_map(|claims| {
        claims.get(name).or_else(|| name.split('.').try_fold(claims, |inner, part| inner.get(part)))
    })
}

fn failed(what: &str, error: &dyn std::error::Error) -> Fault {
    Fault::invalid(format!("{what}: {}.", excerpt(&root_cause(error), 300)))
}
