/** Labels each vertex with one of its strongly connected component, after Kosaraju, with no recursion. */
export function stronglyConnected<T>(edges: ReadonlyMap<T, readonly T[]>): Map<T, T> {
  const finished: T[] = [];
  const reversed = new Map<T, T[]>();
  for (const start of edges.keys()) {
    if (reversed.has(start)) continue;
    reversed.set(start, []);
    const path = [{ vertex: start, next: 0 }];
    for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
      const target = edges.get(top.vertex)?.[top.next++];
      if (target === undefined) {
        finished.push(top.vertex);
        path.pop();
      } else if (reversed.has(target)) {
        reversed.get(target)?.push(top.vertex);
      } else {
        reversed.set(target, [top.vertex]);
        path.push({ vertex: target, next: 0 });
      }
    }
  }
  const components = new Map<T, T>();
  for (const leader of finished.reverse()) {
    const members = [leader];
    for (const member of members) {
      if (components.has(member)) continue;
      components.set(member, leader);
      for (const source of reversed.get(member) ?? []) members.push(source);
    }
  }
  return components;
}
