# The formatter breaks lines only where that cannot change the page, so some stay long.
- rule:
    name: L001
    message: The line has more than 160 characters.
    flags: re.M
    patterns:
      - ^.{161,}$
