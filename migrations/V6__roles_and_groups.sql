ALTER TABLE cluster ADD COLUMN environment text;

ALTER TABLE api_token ADD COLUMN last_used_at timestamptz;

-- Until now every user was an administrator. A user has either a password, or an issuer and a subject.
ALTER TABLE app_user
    ALTER COLUMN password_hash DROP NOT NULL,
    ADD COLUMN grants          jsonb NOT NULL DEFAULT '[{"role": "admin"}]',
    ADD COLUMN disabled        boolean NOT NULL DEFAULT false,
    ADD COLUMN last_sign_in_at timestamptz,
    ADD COLUMN issuer          text,
    ADD COLUMN subject         text,
    ADD COLUMN groups          text[] NOT NULL DEFAULT '{}',
    ADD UNIQUE (issuer, subject);
ALTER TABLE app_user ALTER COLUMN grants SET DEFAULT '[]';

-- Custom roles only. The built-in ones are in the program, so that they can follow its features.
CREATE TABLE role (
    name        text PRIMARY KEY,
    description text NOT NULL,
    permissions jsonb NOT NULL
);

CREATE TABLE user_group (
    id     uuid PRIMARY KEY,
    name   text NOT NULL UNIQUE,
    grants jsonb NOT NULL
);
