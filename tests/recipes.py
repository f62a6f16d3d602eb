"""Projects made of the blocks that docs/recipes.md prints, and the corpus's files."""

import json
import re
import shutil

import yaml

from tests.support import CORPUS, REPOSITORY, write

RECIPES = dict(
    re.findall(
        r"(?m)^### (.+)\n\n```yaml\n((?s:.+?))```",
        (REPOSITORY / "docs/recipes.md").read_text("utf-8"),
    )
)
FOLDERS = {
    "economist": "economist",
    "polymarket": "polymarket/2024_states",
    "predictit": "predictit/2020_states",
}
MIT = "MIT Election Lab, president"


def heading(date, first, second):
    return f"""
        date: {date}
        time_zone: America/New_York
        geography: us-states
        candidates:
          {first}: {{also: [D, DEM, Democrat, Democratic]}}
          {second}: {{also: [R, REP, Republican]}}
    """


US_2016 = heading("2016-11-08", "Clinton", "Trump")
US_2020 = heading("2020-11-03", "Biden", "Trump")
US_2024 = heading("2024-11-05", "Harris", "Trump")
MIT_2016 = (MIT, "results: {where: {year: 2016}}")
FEC = "Federal Election Commission, 2024"


def merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    both = old | {key: merged(old.get(key), value) for key, value in new.items()}
    return {key: value for key, value in both.items() if value != "REMOVE"}


def kitchen(tmp_path):
    """Join recipes, by title, and other YAML into a project that has the files that they name."""

    def project(*parts, files=None):
        config = {"title": "Test"}
        for part in parts:
            config = merged(config, yaml.load(RECIPES.get(part, part), yaml.BaseLoader))
        text = json.dumps(config, ensure_ascii=False).replace('""', "null")
        (tmp_path / "data").mkdir(exist_ok=True)
        for name in set(re.findall(r'"data/([^/"]+)', text)) - set(files or ()):
            if name in FOLDERS:
                shutil.copytree(
                    CORPUS / FOLDERS[name], tmp_path / "data" / name, dirs_exist_ok=True
                )
            else:
                for path in CORPUS.rglob(name.replace("{race}", "balance_of_power")):
                    shutil.copyfile(path, tmp_path / "data" / path.name)
        own = {f"data/{name}": content for name, content in (files or {}).items()}
        return write(tmp_path, {"config/test.yml": text, **own})

    return project


UK = """
    date: 2024-07-04
    time_zone: Europe/London
    candidates:
      Labour: {also: [Lab]}
      Conservative: {also: [Con]}
      Liberal Democrats: {also: [LD, Lib Dems]}
      Reform UK: {also: [RUK, Reform, ref]}
      Green: {}
      SNP: {}
      Plaid Cymru: {also: [PC]}
      Other: {also: [Others, Ind, Spk, Speaker]}
"""
