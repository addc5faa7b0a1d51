lockdown();
