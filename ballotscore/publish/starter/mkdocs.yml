# This file is yours: a build never rewrites it. The theme and the nav come from the file named on
# the next line, and whatever you set here replaces what is there.
INHERIT: reports/.mkdocs.yml

# The name in the header. Default: `site.name` in templates/words.yml.
# site_name: Our scorecard

# The published address. Link previews and the sitemap need it.
# site_url: https://USER.github.io/REPOSITORY/
