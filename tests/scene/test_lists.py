"""A list of items works like any other key. These tests declare one of their own."""

import json
import random

import jsonschema
import pytest

from fogviewer import InputError, Scene
from fogviewer.app.state.document import Document, Source
from fogviewer.cli import _settings
from fogviewer.settings.parameters import Point, Section, items, quantity


class Bank(Section):
    position: Point = (0.0, 0.0, 0.0)
    density: float = quantity(0.01, -1, 1, "1/m")
    name: str = ""


class Banked(Scene):
    banks: tuple[Bank, ...] = items(most=200)


TWO = Banked().changed({"banks": [{"name": "lake"}, {"name": "river"}]})


def test_items_are_set_added_and_removed_by_index():
    words = ["banks.1.density=.5", "banks.2.position.1=7", 'banks.3={"name": "new"}', "banks.0=null"]
    scene = TWO.changed(_settings(words))
    assert scene.banks == (Bank(name="river", density=0.5), Bank(position=(0, 7, 0)), Bank(name="new"))
    assert (scene.get("banks.1.position.1"), scene.get("banks.2")) == (7, Bank(name="new"))
    assert scene.changed({"banks.0": scene.banks[2], "banks.1": None}).banks == (Bank(name="new"),) * 2


def test_one_number_of_a_point_is_set_by_index():
    assert Scene().changed({"camera.position.1": 900}).camera.position == (0, 900, 6000)


def test_a_list_that_was_given_is_not_changed():
    given = [{"name": "lake"}]
    Banked().changed({"banks": given, "banks.0.name": "sea", "banks.1.name": "bay"})
    assert given == [{"name": "lake"}]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"banks.1.density": 2}, "banks.1.density: must be from -1 to 1, not 2"),
        ({"banks.1.densty": 0}, r"banks.1.densty: unknown key; did you mean banks.1.density\?"),
        ({"banks.density": 0}, r"banks.density: unknown key; did you mean banks.0.density\?"),
        ({"banks.-1.density": 0}, "banks.-1.density: unknown key"),
        ({"banks.N.density": 0}, "banks.N.density: unknown key"),
        ({"banks.3.density": 0}, "banks.3.density: banks has 2, counted from 0; the next is 2"),
        ({"banks.2": None}, "banks.2: banks has 2, counted from 0$"),
        ({"banks.0.position": [1, 2]}, "banks.0.position: must be three numbers"),
        ({"banks.0.position.3": 1}, "banks.0.position.3: banks.0.position has 3"),
        ({"banks.0.position.2": "a"}, "banks.0.position.2: must be a valid number"),
        ({"banks": [{}, {"nmae": ""}]}, r"banks.1.nmae: unknown key; did you mean banks.1.name\?"),
        ({"banks": [3]}, "banks.0: must be a JSON object"),
        ({"banks": {"name": ""}}, "banks: must be a list in square brackets"),
        ({"banks": 3, "banks.0.name": ""}, "banks: is 3, which has no 0"),
        ({"banks": [{}] * 201}, "banks: can hold 200 items, not 201"),
        ({"fog.density.0": 1}, "fog.density.0: unknown key"),
        ({"fog": 1}, "fog: is a group of keys"),
    ],
)
def test_an_error_names_the_item_and_its_key(changes, message):
    with pytest.raises(InputError, match=f"^{message}"):
        TWO.changed(changes)


def test_a_full_list_saves_reopens_and_fits_the_schema(tmp_path):
    scene = Banked().changed({f"banks.{index}.name": "[{" * index for index in range(200)})
    scene.save(tmp_path / "a.json")
    assert Banked.load(tmp_path / "a.json") == scene
    data = json.loads((tmp_path / "a.json").read_text())
    jsonschema.validate(data, Banked.model_json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"banks": [{}] * 201}, Banked.model_json_schema())


def test_what_could_not_be_reopened_is_not_saved(tmp_path):
    with pytest.raises(InputError, match="over 1 MB"):
        TWO.changed({"banks.0.name": "x" * 10**6}).save(tmp_path / "a.json")


def test_random_edits_agree_with_a_plain_list_and_undo_retraces_them():
    rng, document, history = random.Random(0), Document(Source("a", None, Banked())), [[]]
    for _ in range(200):
        plain = history[-1].copy()
        index = rng.randint(0, len(plain))
        if index < len(plain) and rng.random() < 0.3:
            del plain[index]
            document.edit(document.scene.changed({f"banks.{index}": None}))
        else:
            plain[index : index + 1] = [rng.random()]
            document.edit(document.scene.changed({f"banks.{index}.density": plain[index]}))
        history.append(plain)
    for plain in history[::-1]:
        assert [bank.density for bank in document.scene.banks] == plain
        document.undo()
