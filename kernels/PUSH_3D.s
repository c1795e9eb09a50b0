# Written by `cargo xtask kernels`.
lw $6, 8($4)
lw $2, 0($4)
ori $5, $0, 36
lui $3, 7
mult $6, $5
move $5, $7
lw $6, 28($4)
addiu $11, $4, 48
mflo $4
addu $10, $11, $4
ori $12, $3, 65528
ori $13, $6, 1
192:
lw $6, 0($11)
addu $9, $2, $5
mult $6, $13
lw $4, 20($9)
lw $3, 4($11)
sra $5, $6, 31
mfhi $6
subu $5, $6, $5
addu $4, $4, $5
sw $4, 20($9)
mult $3, $13
lw $5, 8($11)
lw $8, 0($9)
sra $3, $3, 31
mfhi $4
subu $7, $4, $3
addiu $11, $11, 36
mult $5, $13
lw $3, 28($9)
lw $4, 24($9)
mfhi $6
sra $5, $5, 31
subu $5, $6, $5
addu $3, $3, $5
and $5, $8, $12
addu $4, $4, $7
sw $4, 24($9)
bne $11, $10, 192b
sw $3, 28($9)
212:
move $2, $5
jr $31
addiu $29, $29, 0
