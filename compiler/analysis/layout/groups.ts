import { append } from "../flow/world.js";

/** Sets that merge, with some flags each. */
export class Groups<T> {
  private readonly parents = new Map<T, T>();
  private readonly flags = new Map<T, number>();

  leader(member: T): T {
    let leader = member;
    for (let parent = this.parents.get(leader); parent !== undefined; parent = this.parents.get(leader))
      leader = parent;
    for (let node = member; node !== leader; ) {
      const parent = this.parents.get(node) as T;
      this.parents.set(node, leader);
      node = parent;
    }
    return leader;
  }

  merge(members: readonly T[]): void {
    if (members.length < 2) return;
    const leader = this.leader(members[0]);
    for (const member of members) {
      const other = this.leader(member);
      if (other === leader) continue;
      this.flags.set(leader, this.flagsOf(leader) | this.flagsOf(other));
      this.parents.set(other, leader);
    }
  }

  flag(members: readonly T[], flags: number): void {
    for (const member of members) this.flags.set(this.leader(member), this.flagsOf(member) | flags);
  }

  flagsOf(member: T): number {
    return this.flags.get(this.leader(member)) ?? 0;
  }

  partition(members: Iterable<T>): T[][] {
    const groups = new Map<T, T[]>();
    for (const member of members) append(groups, this.leader(member), member);
    return [...groups.values()];
  }
}
