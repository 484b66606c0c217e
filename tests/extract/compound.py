"""Writes small OLE compound files, and Outlook messages in them."""

import struct

END, FREE, FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def _append(area, table, data, size):
    """Add data as a chain of sectors, and give its first."""
    first, count = len(table), -(-len(data) // size)
    table += [*range(first + 1, first + count), END][:count]
    area += data.ljust(count * size, b"\0")
    return first if count else END


def _numbers(values):
    return struct.pack(f"<{len(values)}I", *values).ljust(-(-len(values) // 128) * 512, b"\xff")


def compound(tree):
    """`tree` maps names to bytes, or to further trees."""
    body, fat, small, small_fat, entries = bytearray(), [], bytearray(), [], []

    def add(name, value):
        entries.append(entry := {"name": name, "next": FREE, "child": FREE, "start": 0, "size": 0, "kind": 1})
        index = len(entries) - 1
        if isinstance(value, dict):
            holder, field = entry, "child"
            for child in sorted(value, key=lambda name: (len(name), name.upper())):
                holder[field] = added = add(child, value[child])
                holder, field = entries[added], "next"
        else:
            start = (
                _append(small, small_fat, value, 64) if len(value) < 4096 else _append(body, fat, value, 512)
            )
            entry.update(kind=2, start=start, size=len(value))
        return index

    add("Root Entry", tree)
    entries[0].update(kind=5, start=_append(body, fat, bytes(small), 512), size=len(small))
    small_table = _numbers(small_fat)
    small_start = _append(body, fat, small_table, 512)
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            *(e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1),
            *(FREE, e["next"], e["child"], e["start"], e["size"]),
        )
        for e in entries
    )
    directory_start = _append(body, fat, directory, 512)
    own = list(range(len(fat), len(fat) + len(fat) // 127 + 1))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8I",
        62,
        3,
        0xFFFE,
        9,
        6,
        len(own),
        directory_start,
        0,
        4096,
        small_start,
        len(small_table) // 512,
        END,
        0,
    )
    return (header + _numbers(own))[:512] + bytes(body) + _numbers(fat + [FAT] * len(own))


def item(properties, header=8, narrow=None):
    """Outlook properties by id: text, bytes, a number, or the tree of an embedded message."""
    tree, table = {}, bytes(header)
    for key, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 3, key, 0, value)
        elif isinstance(value, str):
            tree[f"__substg1.0_{key:04X}{'001E' if narrow else '001F'}"] = value.encode(narrow or "utf-16-le")
        else:
            tree[f"__substg1.0_{key:04X}{'000D' if isinstance(value, dict) else '0102'}"] = value
    return tree | {"__properties_version1.0": table}


def message(properties, *, attachments=(), recipients=(), header=32, narrow=None):
    folders = {f"__attach_version1.0_#{n:08X}": item(each) for n, each in enumerate(attachments)}
    folders |= {f"__recip_version1.0_#{n:08X}": item(each) for n, each in enumerate(recipients)}
    return item(properties, header, narrow) | folders


def packaged(name, content):
    """A file as Windows wraps it when it is dropped into a document."""
    path = b"C:\\" + name + b"\0"
    sized = struct.pack("<I", len(path)) + path + struct.pack("<I", len(content)) + content
    body = b"\x02\0" + name + b"\0" + path + b"\0\0\x03\0" + sized + bytes(12)
    return struct.pack("<I", len(body)) + body
