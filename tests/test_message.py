import copy
import json
import multiprocessing

import pytest

from embedlab.errors import InputError
from embedlab.message import Flag, Message, Work, joined, parts_of
from embedlab.storage.codec import decode, encode

FLAG, WORK = Flag("--documents", "line"), Work("hill2015", "Hill et al. 2015")
MESSAGE = Message("See ", WORK, " (", FLAG, ").")


def named(text):
    return [part for part in parts_of(text) if not isinstance(part, str)]


def test_a_message_reads_as_its_parts_do():
    assert MESSAGE == "See Hill et al. 2015 (--documents line)."


@pytest.mark.parametrize(
    "text",
    [
        "First. " + MESSAGE,
        MESSAGE + " Last.",
        joined(["First.", MESSAGE]),
        copy.deepcopy(MESSAGE),
        str(InputError(MESSAGE)),
    ],
)
def test_a_longer_or_copied_message_keeps_what_it_names(text):
    assert MESSAGE in text
    assert named(text) == [WORK, FLAG]


def test_a_message_reaches_another_process_whole():
    sender, receiver = multiprocessing.Pipe()
    with sender, receiver:
        sender.send(InputError(MESSAGE))
        assert named(str(receiver.recv())) == [WORK, FLAG]


def test_a_stored_message_keeps_what_it_names():
    stored = json.dumps(encode(("plain", MESSAGE), []))
    plain, message = decode(json.loads(stored), tuple[str, ...], [])
    assert (plain, message) == ("plain", MESSAGE)
    assert named(message) == [WORK, FLAG]
