import { expect, test } from "vitest";
import { isSecretName } from "./secret-names";

test.each([
  "key",
  "API_KEY",
  "--api-key",
  "apiKey",
  "apikey",
  "X-Api-Key",
  "Authorization",
  "Cookie",
  "GITHUB_TOKEN",
  "GITHUB_PAT",
  "PGPASSWORD",
  "MYSQL_PWD",
  "AWS_SECRET_ACCESS_KEY",
  "STRIPE_KEY_LIVE",
  "npm_config__authToken",
  "TOKEN2",
])("%s is named like a secret", (name) => expect(isSecretName(name)).toBe(true));

test.each([
  "",
  "PATH",
  "PWD",
  "OLDPWD",
  "GIT_AUTHOR_NAME",
  "SSH_AUTH_SOCK",
  "KEYBOARD",
  "MONKEY",
  "MAX_TOKENS",
  "--token-file",
  "--no-auth",
  "AUTH_MODE",
  "OAUTH_ISSUER",
  "PUBLIC_KEY",
])("%j is not", (name) => expect(isSecretName(name)).toBe(false));
