# A guard of your own. Copy it into waybill.yaml.
guards:
  custom:
    - name: slow-feature-install
      text: Add-WindowsCapability*-Online
      files: ["*.ps1", "*.bat", "*.cmd"]
      reason: Add-WindowsCapability fetches from Windows Update, and can hold up a set-up script for many minutes without a word.
      instead: Install the program from its own installer, or with winget.
      date: 2026-03-14
