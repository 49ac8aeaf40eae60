"""The `eventsourcing` library, given our events with all their fields.

It is tuned in its own favour: msgspec Structs in positional MessagePack, bare tuples for whatever
is nested, no timestamps, no limits on values and no hash chain.
"""

import types
import typing
from contextlib import closing
from functools import cache

import msgpack
import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, StoredEvent

from eventsrc.log import codec
from eventsrc.log.layout import fields_of, is_record
from eventsrc.model.tags import TAGS


def _bare(kind):
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if is_record(kind):
        return tuple[*map(_bare, fields_of(kind).values())]
    if origin is typing.Annotated:
        return _bare(args[0])
    if origin in (typing.Union, types.UnionType):
        return _bare(args[0]) | None
    if origin is tuple:
        return tuple[*(arg if arg is ... else _bare(arg) for arg in args)]
    return str if origin is typing.Literal else kind


@cache
def _struct(kind):
    fields = [("originator_id", str), ("originator_version", int)]
    fields += [(name, _bare(of)) for name, of in fields_of(kind).items()]
    return msgspec.defstruct(TAGS[kind], fields, array_like=True, frozen=True, gc=False)


class _Structs(Mapper):
    decoders: typing.ClassVar = {
        tag: msgspec.msgpack.Decoder(_struct(kind)).decode for kind, tag in TAGS.items()
    }

    def to_stored_event(self, event):
        topic, packed = type(event).__name__, msgspec.msgpack.encode(event)
        return StoredEvent(event.originator_id, event.originator_version, topic, packed)

    def to_domain_event(self, stored):
        return self.decoders[stored.topic](stored.state)


class _Peer(Application):
    def construct_mapper(self):
        return _Structs(transcoder=None)


def _open(path):
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "ORIGINATOR_ID_TYPE": "text"}
    return closing(_Peer(env=settings | {"SQLITE_DBNAME": str(path)}))


def write(path, records):
    """`records`: events of ours, and perhaps commands."""
    rows = ((type(it), msgpack.unpackb(codec.encode(it))[1:]) for it in records)
    structs = [_struct(kind)("fight", n, *row) for n, (kind, row) in enumerate(rows, 1)]
    with _open(path) as peer:
        peer.save(*structs)


def read(path):
    with _open(path) as peer:
        return sum(1 for _ in peer.events.get("fight"))
