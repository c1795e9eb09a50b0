# Written by `cargo xtask kernels`.
addiu $29, $29, -8
sw $16, 0($29)
lw $14, 36($4)
lw $1, 24($4)
sll $2, $14, 2
mult $2, $1
move $13, $0
lw $25, 28($4)
mfhi $12
nop
nop
mult $2, $25
lw $24, 32($4)
lw $8, 12($4)
mfhi $11
ori $3, $0, 1
nop
mult $2, $24
lw $7, 8($4)
lw $16, 4($4)
mfhi $2
addu $10, $7, $2
sll $2, $8, 2
mult $2, $1
lw $7, 16($4)
lw $15, 40($4)
mfhi $9
sll $2, $7, 2
sw $10, 8($4)
mult $2, $25
addu $2, $16, $11
sw $2, 4($4)
lw $10, 20($4)
mfhi $2
addu $2, $9, $2
sll $9, $10, 2
mult $9, $24
andi $9, $15, 4
lw $11, 0($4)
mfhi $15
addu $2, $2, $15
subu $2, $0, $2
addu $11, $11, $12
bgtz $2, 492f
sw $11, 0($4)
502:
move $2, $13
sw $3, 40($4)
sw $10, 20($4)
sw $8, 12($4)
sw $7, 16($4)
lw $16, 0($29)
jr $31
addiu $29, $29, 8
492:
lw $3, 84($6)
nop
sll $3, $3, 2
mult $3, $1
lw $3, 88($6)
lw $11, 92($6)
mfhi $15
sll $3, $3, 2
nop
mult $3, $25
sll $12, $11, 2
sltiu $11, $9, 1
lw $9, 152($6)
mfhi $3
addu $15, $15, $3
sra $3, $2, 6
mult $12, $24
subu $3, $2, $3
sll $12, $9, 12
addiu $9, $3, -512
lw $3, 156($6)
mfhi $6
addu $6, $15, $6
subu $15, $0, $6
sra $6, $15, 31
and $6, $15, $6
subu $6, $15, $6
sll $6, $6, 4
mult $6, $12
slt $6, $14, $9
or $6, $11, $6
move $9, $0
lw $11, 8($5)
mfhi $12
addu $12, $12, $3
slt $3, $12, $2
and $6, $3, $6
bne $6, $0, 842f
ori $3, $0, 2
852:
sll $2, $2, 2
mult $2, $1
mfhi $5
addu $8, $8, $5
sra $6, $8, 31
mult $2, $25
sll $5, $9, 2
mfhi $9
sll $8, $8, 2
nop
mult $2, $24
mfhi $2
addu $2, $10, $2
addu $7, $7, $9
mult $8, $11
mfhi $8
sll $9, $7, 2
sra $7, $7, 31
mult $9, $11
mfhi $9
subu $7, $9, $7
sll $9, $2, 2
mult $9, $11
mfhi $9
sra $2, $2, 31
subu $2, $9, $2
mult $5, $1
mfhi $9
subu $6, $8, $6
addu $8, $6, $9
mult $5, $25
mfhi $6
addu $7, $7, $6
nop
mult $5, $24
mfhi $5
b 502b
addu $10, $2, $5
842:
subu $13, $14, $2
sra $11, $13, 31
srl $6, $2, 8
and $11, $13, $11
addu $11, $11, $2
addiu $6, $6, 1
divu $0, $11, $6
ori $6, $0, 128
mflo $11
subu $11, $6, $11
sra $6, $15, 2
mult $11, $6
lw $6, 0($5)
mflo $11
sra $11, $11, 6
addu $11, $2, $11
sll $11, $11, 2
mult $11, $6
sra $6, $15, 31
and $6, $15, $6
subu $6, $15, $6
lw $11, 4($5)
mfhi $5
addu $6, $5, $6
slt $6, $12, $6
bne $6, $0, 1092f
nop
1102:
b 852b
ori $13, $0, 1
1092:
sra $3, $15, 1
addu $9, $5, $3
b 1102b
ori $3, $0, 1
