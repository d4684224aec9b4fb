import { useMutation, useQuery, useRefusals, useStatus } from 'pawl/react';
import { useState } from 'react';
import { Alert, Button, FlatList, StyleSheet, Switch, Text, TextInput, View } from 'react-native';
import { SafeAreaProvider, SafeAreaView } from 'react-native-safe-area-context';
import { pawl } from './pawl';

/** A call rejects only if the phone's storage fails. */
const showFailure = (error: Error) => Alert.alert('Not saved', error.message);

export function App() {
  const { state } = useStatus(pawl);
  const needsSignIn = state === 'locked' || state === 'sign_in_needed';
  return (
    <SafeAreaProvider>
      <SafeAreaView style={styles.screen}>
        {needsSignIn ? <SignIn /> : state !== 'opening' && <Items />}
      </SafeAreaView>
    </SafeAreaProvider>
  );
}

function SignIn() {
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  async function signIn() {
    const { error } = await pawl.signIn({ email, password, device: { name: 'Phone' } });
    if (error) Alert.alert('Not signed in', error.detail);
  }
  return (
    <>
      <TextInput
        style={styles.input}
        placeholder="Email"
        inputMode="email"
        autoCapitalize="none"
        onChangeText={setEmail}
      />
      <TextInput
        style={styles.input}
        placeholder="Password"
        secureTextEntry
        onChangeText={setPassword}
      />
      <Button title="Sign in" onPress={() => signIn().catch(showFailure)} />
    </>
  );
}

function Items() {
  const { state, pending } = useStatus(pawl);
  const lists = useQuery(pawl, 'lists');
  const list = lists.rows[0];
  const items = useQuery(pawl, 'items', { where: { listId: list?.id }, sort: 'position' });
  const create = useMutation(pawl, 'POST', '/items');
  const [title, setTitle] = useState('');

  async function add() {
    const listId = list?.id ?? (await pawl.POST('/lists', { body: { name: 'Groceries' } })).id;
    if (!listId) return;
    const { error } = await create.mutate({ body: { listId, title } });
    if (error) Alert.alert('Not added', error.detail);
    else setTitle('');
  }

  async function tick(itemId: string, done: boolean) {
    const [path, options] = [
      '/items/{itemId}/completion',
      { params: { path: { itemId } } },
    ] as const;
    const { error } = await (done ? pawl.PUT(path, options) : pawl.DELETE(path, options));
    if (error) Alert.alert('Not changed', error.detail);
  }

  return (
    <>
      <Text style={styles.title}>{list?.name ?? 'Groceries'}</Text>
      <Text>{lists.asOf ? `${state}, ${pending} to send` : 'Loading'}</Text>
      <View style={styles.row}>
        <TextInput
          style={[styles.input, styles.wide]}
          placeholder="New item"
          value={title}
          onChangeText={setTitle}
        />
        <Button
          title="Add"
          disabled={!title.trim() || !lists.asOf || create.saving}
          onPress={() => add().catch(showFailure)}
        />
      </View>
      <Refusals />
      <FlatList
        data={items.rows}
        keyExtractor={({ id }) => id}
        renderItem={({ item }) => (
          <View style={styles.row}>
            <Switch
              accessibilityLabel={item.title}
              value={item.completedAt !== null}
              onValueChange={(done) => tick(item.id, done).catch(showFailure)}
            />
            <Text style={styles.wide}>{item.title}</Text>
            {pawl.isPending(item) && <Text>not synced</Text>}
          </View>
        )}
      />
      <Button title="Sign out" onPress={() => pawl.signOut().catch(showFailure)} />
    </>
  );
}

function Refusals() {
  return useRefusals(pawl).map(({ mutationId, problem }) => (
    <View key={mutationId} style={styles.row}>
      <Text style={styles.wide}>Refused: {problem.detail}</Text>
      <Button title="Dismiss" onPress={() => pawl.dismiss(mutationId).catch(showFailure)} />
    </View>
  ));
}

const styles = StyleSheet.create({
  screen: { flex: 1, gap: 12, padding: 16 },
  title: { fontSize: 24, fontWeight: 'bold' },
  row: { flexDirection: 'row', alignItems: 'center', gap: 8, paddingVertical: 4 },
  wide: { flex: 1 },
  input: { borderWidth: 1, borderColor: '#888', borderRadius: 6, padding: 8 },
});
