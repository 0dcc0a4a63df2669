import { Button, Divider, PasswordInput, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation, useRouter } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { signIn, signInMethodsQuery, singleSignOnUrl } from "@/api/access";
import { ErrorNotice } from "@/components/Failure";
import { Form } from "@/components/Form";
import { Logo } from "@/components/Logo";
import { useTitle } from "@/features/shell/useTitle";
import classes from "./SignIn.module.css";
import { SingleSignOnFailure, splitFailure } from "./SingleSignOnFailure";

export function SignIn(): ReactNode {
  useTitle("Sign in");
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const { history } = useRouter();
  const { failure, next } = splitFailure(useLocation().href);
  const provider = useQuery(signInMethodsQuery).data?.sso;
  const attempt = useMutation({ mutationFn: signIn, onMutate: () => failure && history.replace(next) });

  return (
    <main className={classes.screen}>
      <Logo size={40} />
      <h1>Sign in to Brokerdeck</h1>
      <p>A console for Apache ActiveMQ Artemis</p>
      <Form onSubmit={() => attempt.mutate({ username, password })}>
        <SingleSignOnFailure code={failure} />
        {provider && (
          <>
            <Button component="a" href={singleSignOnUrl(next)} variant="filled" size="sm">
              Sign in with {provider}
            </Button>
            <Divider label="or with a password" color="var(--line)" />
          </>
        )}
        <TextInput
          label="Username"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
          value={username}
          onChange={(event) => setUsername(event.target.value)}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
        <ErrorNotice error={attempt.error} />
        <Button
          type="submit"
          variant={provider ? "default" : "filled"}
          size="sm"
          mt={4}
          loading={attempt.isPending}
        >
          Sign in
        </Button>
      </Form>
      {!provider && <small>First start? The server's output says where the admin password is.</small>}
    </main>
  );
}
