"""A group's people. Merging only points one entry at another, so it can be taken back."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ..rules import limits
from ..rules.names import looks
from ..rules.problems import InputError, Problem
from .database import Database
from .groups import checked_name, touch


class Member(NamedTuple):
    id: int
    name: str
    retired: bool = False
    guest: bool = False
    merged_into: int | None = None


class Roster:
    """The members as they are now. To change them, make it inside `writing()`."""

    def __init__(self, database: Database, group_id: int) -> None:
        self.database, self.group_id = database, group_id
        sql = f"SELECT {', '.join(Member._fields)} FROM members WHERE group_id = ?"
        self.entries = {row[0]: Member(*row) for row in database.run(sql, (group_id,))}

    @property
    def people(self) -> list[Member]:
        people = (member for member in self.entries.values() if self.person(member.id) is member)
        return sorted(people, key=lambda member: member.name.casefold())

    def person(self, member_id: int | None) -> Member | None:
        """Whom an entry stands for."""
        entry = self.entries.get(member_id or 0)
        return entry and self.entries.get(entry.merged_into or 0, entry)

    def named(self, name: str) -> Member | None:
        """Also by the name of an entry that was merged into theirs."""
        return self.person(self._ids_by_name.get(looks(name)))

    def merged_into(self, member: Member) -> list[Member]:
        return [entry for entry in self.entries.values() if entry.merged_into == member.id]

    def welcome(self, names: Iterable[str]) -> list[Member]:
        """The members with these names, added or called back as needed."""
        found = []
        for name in [checked_name(name, "names") for name in names]:
            member = self.named(name) or self.add(name)
            found.append(self.set_retired(member, False) if member.retired else member)
        return found

    def add(self, name: str, *, guest: bool = False) -> Member:
        """A name that is taken gets a number. A guest is never refused, since that would refuse a score."""
        if not guest:
            self._need_room()
        unique, number = name, 1
        while self.named(unique):
            number += 1
            unique = f"{name[: limits.NAME_LENGTH - 1 - len(str(number))].strip()} {number}"
        retired = self._is_full()
        cursor = self.database.run(
            "INSERT INTO members (group_id, name, retired, guest) VALUES (?, ?, ?, ?)",
            (self.group_id, unique, retired, guest),
        )
        member = Member(cursor.lastrowid or 0, unique, retired, guest)
        self.entries[member.id], self._ids_by_name[looks(unique)] = member, member.id
        touch(self.database, self.group_id)
        return member

    def rename(self, member: Member, name: str, *, shown: str) -> None:
        name = checked_name(name, "name")
        if member.name not in (shown, name):
            raise InputError(Problem("stale", "group", {"now": member.name}))
        holder = self.entries.get(self._ids_by_name.get(looks(name), 0), member)
        if self.person(holder.id) != member:
            raise InputError(Problem("bad_setup", "repeated_name", {"name": name}, part="name"))
        if holder != member:  # Their own other entry has the name, and takes the old one in exchange.
            self._store(holder._replace(name=member.name))
        self._store(member._replace(name=name))

    def set_retired(self, member: Member, retired: bool) -> Member:
        if member.retired and not retired:
            self._need_room()
        return self._store(member._replace(retired=retired))

    def merge(self, spare: Member, kept: Member) -> None:
        if spare == kept:
            return
        if self._have_met(spare, kept):
            raise InputError(Problem("bad_group", "played_together", {"names": [spare.name, kept.name]}))
        for entry in [spare, *self.merged_into(spare)]:
            self._store(entry._replace(merged_into=kept.id))
        self._store(kept._replace(retired=kept.retired and spare.retired))

    def separate(self, entry: Member) -> None:
        self._store(entry._replace(merged_into=None, retired=entry.retired or self._is_full()))

    def drop_if_unused(self, member_id: int) -> None:
        """A guest goes with the last match that names them."""
        unused = "guest AND id NOT IN (SELECT member_id FROM players WHERE member_id = :id)"
        if self.database.run(f"DELETE FROM members WHERE id = :id AND {unused}", {"id": member_id}).rowcount:
            del self.entries[member_id]
            vars(self).pop("_ids_by_name", None)

    @cached_property
    def _ids_by_name(self) -> dict[str, int]:
        return {looks(entry.name): entry.id for entry in self.entries.values()}

    def _is_full(self) -> bool:
        playing = (entry for entry in self.entries.values() if not (entry.retired or entry.merged_into))
        return sum(1 for _ in playing) >= limits.GROUP_PEOPLE

    def _need_room(self) -> None:
        if self._is_full():
            raise InputError(Problem("bad_group", "too_many_people", {"limit": limits.GROUP_PEOPLE}))

    def _have_met(self, one: Member, other: Member) -> bool:
        """Also in a deleted match, which may be brought back."""
        played = (
            "SELECT match_id FROM players JOIN members ON members.id = member_id"
            " WHERE group_id = :group AND coalesce(merged_into, members.id) ="
        )
        sql = f"SELECT 1 FROM matches WHERE id IN ({played} :one INTERSECT {played} :other)"
        return bool(
            self.database.run(sql, {"group": self.group_id, "one": one.id, "other": other.id}).fetchall()
        )

    def _store(self, member: Member) -> Member:
        """Someone whom the group has edited is no longer a guest."""
        member = self.entries[member.id] = member._replace(guest=False)
        self.database.run(
            "UPDATE members SET name = :name, retired = :retired, guest = 0, merged_into = :merged_into"
            " WHERE id = :id",
            member._asdict(),
        )
        vars(self).pop("_ids_by_name", None)
        touch(self.database, self.group_id)
        return member
