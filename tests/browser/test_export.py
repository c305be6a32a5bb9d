"""What the Export menu hands over: text, pictures, the offline page and the worksheet."""

import re
import struct
from xml.etree import ElementTree

import httpx2
from playwright.sync_api import expect

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '</script><b>"a"\\ & <!--'


def choose(page, item):
    page.get_by_role("button", name="Export").click()
    page.locator("#export-menu").get_by_role("button", name=item).click()


def saved(page, act):
    with page.expect_download() as download:
        act()
    return download.value.path().read_bytes()


def hostile_table(server_url):
    label = '"' + HOSTILE.replace('"', '""') + '"'
    rows = [
        (1.123457, label),
        (2.123457, label),
        (5.765431, "青绿"),
        (6.765431, "青绿"),
        (9.5, "c"),
    ]
    text = "R&D <x>,note,y\n" + "".join(f"{x},secret,{y}\n" for x, y in rows * 3)
    return httpx2.post(f"{server_url}/api/datasets?name=t.csv", content=text).json()["id"]


def test_text_exports_follow_the_step_on_screen(open_page):
    page = open_page(spec={"dataset": "iris"}, step=2)
    assert len(saved(page, lambda: choose(page, "Rules")).splitlines()) == 3
    page.get_by_role("button", name="Next step").click()
    assert saved(page, lambda: choose(page, "Python")).count(b"# leaf") == 4


def test_the_offline_page_replays_with_no_network_and_no_rows(open_page, server_url, tmp_path):
    dataset = hostile_table(server_url)
    page = open_page(spec={"dataset": dataset, "target": "y", "features": ["R&D <x>", "note"]})
    content = saved(page, lambda: choose(page, "Offline page"))
    for private in ("2.123457", "5.765431", "secret", dataset):
        assert private.encode() not in content
    (file := tmp_path / "tree.html").write_bytes(content)

    offline = open_page(url=file.as_uri(), context={"offline": True})
    nodes = offline.locator("[data-node]:not([data-pruned])")
    expect(nodes).to_have_count(1)
    for visitor in (page, offline):
        visitor.get_by_role("button", name="Next step").click()
    expect(nodes).to_have_count(3)
    expect(offline.locator(".sentence")).to_have_text(page.locator(".sentence").inner_text())
    expect(offline.locator(".legend")).to_contain_text(HOSTILE)
    offline.get_by_role("tab", name="Prune").click()
    expect(nodes).to_have_count(5)
    offline.get_by_role("slider", name="Alpha").press("End")
    expect(nodes).to_have_count(1)


def test_the_offline_page_replays_the_chosen_pruning_method(open_page, tmp_path):
    page = open_page(spec={"dataset": "iris"}, mode="prune", method="pep", verdict="all")
    expect(page.locator(".sentence")).to_contain_text("Done")
    (file := tmp_path / "tree.html").write_bytes(saved(page, lambda: choose(page, "Offline page")))
    offline = open_page(url=file.as_uri(), context={"offline": True})
    expect(offline.locator(".sentence")).to_have_text(page.locator(".sentence").inner_text())


def test_the_offline_page_opens_at_the_step_on_screen(open_page, tmp_path):
    page = open_page(spec={"dataset": "iris"}, step=3, order="depth")
    (file := tmp_path / "tree.html").write_bytes(saved(page, lambda: choose(page, "Offline page")))
    offline = open_page(url=file.as_uri(), context={"offline": True})
    expect(offline.locator("[data-node]")).to_have_count(7)
    expect(offline.locator(".sentence")).to_have_text(page.locator(".sentence").inner_text())


def test_a_full_stop_in_a_name_does_not_cut_a_files_name_short(open_page, server_url):
    text = "Sepal.Width,y\n" + "".join(f"{x}.5,{'ab'[x > 3]}\n" for x in range(8))
    dataset = httpx2.post(f"{server_url}/api/datasets?name=for C4.5", content=text).json()["id"]
    page = open_page(spec={"dataset": dataset}, step=1)
    page.locator(".scatter[data-ready]").wait_for()
    expect(page.locator(".data-name")).to_have_text("for C4.5")
    choose(page, "Pictures")
    with page.expect_download() as download:
        page.get_by_role("figure", name="Scatter").get_by_role("button", name="SVG").click()
    assert download.value.suggested_filename == "for C4.5-Scatter plot of y against Sepal.Width.svg"


def test_pictures_stand_alone_with_their_legend(open_page, server_url):
    spec = {"dataset": hostile_table(server_url), "target": "y"}
    page = open_page(spec=spec, step="all", context={"color_scheme": "dark"})
    choose(page, "Pictures")
    tree = page.get_by_role("figure", name="Tree", exact=True)
    svg = ElementTree.fromstring(saved(page, tree.get_by_role("button", name="SVG").click))
    texts = [text.text for text in svg.iter(f"{SVG}text")]
    assert texts[-4:] == ["y", HOSTILE, "c", "青绿"]
    assert any(text.startswith("R&D <x> ≤ 3.9") for text in texts if text)
    assert not [element for element in svg.iter() if {"class", "style"} & set(element.attrib)]
    assert "rgb(28, 30, 35)" in {text.get("fill") for text in svg.iter(f"{SVG}text")}  # dark ink
    png = saved(page, tree.get_by_role("button", name="PNG").click)
    assert struct.unpack(">I", png[16:20])[0] >= 3 * int(svg.get("width"))
    expect(page.get_by_role("figure", name="Error chart")).to_be_visible()


def test_the_worksheet_asks_and_then_works_every_split_and_cut(open_page):
    page = open_page(spec={"dataset": "loan", "algorithm": "id3"})
    choose(page, "Worksheet")
    questions, solution = page.locator(".sheet").first, page.locator(".sheet").last
    expect(questions.locator(".sheet-data tbody tr")).to_have_count(15)
    # Li Hang's example 5.2: the entropy is 0.971, and owning a house gains 0.420.
    expect(solution).to_contain_text(re.compile(r"0\.971.*0\.42", re.DOTALL))
    expect(questions).not_to_contain_text("0.971")
    expect(solution.locator(".why-arithmetic")).to_have_count(2)
    expect(solution.locator("table.links")).to_have_count(1)
    page.emulate_media(media="print")
    expect(page.locator("#page")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) in (2, 3)


def test_a_large_table_gets_no_worksheet_but_a_reason(open_page):
    page = open_page(spec={"dataset": "breast_cancer"})
    choose(page, "Worksheet")
    expect(page.locator(".toast")).to_contain_text("200 rows, 12 features")
