import { Button, PasswordInput, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { signIn } from "@/api/access";
import { ErrorNotice } from "@/components/Failure";
import { Form } from "@/components/Form";
import { Logo } from "@/components/Logo";
import { useTitle } from "@/features/shell/useTitle";
import classes from "./SignIn.module.css";

export function SignIn(): ReactNode {
  useTitle("Sign in");
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });

  return (
    <main className={classes.screen}>
      <Logo size={40} />
      <h1>Sign in to Brokerdeck</h1>
      <p>A console for Apache ActiveMQ Artemis</p>
      <Form onSubmit={() => attempt.mutate({ username, password })}>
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
        <Button type="submit" variant="filled" size="sm" mt={4} loading={attempt.isPending}>
          Sign in
        </Button>
      </Form>
      <small>First start? The server's output says where the admin password is.</small>
    </main>
  );
}
